#pragma once

#include "core/runtime/include/strideview/runtime_types.h"
#include "core/runtime/recorder/session.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace strideview::runtime {

inline Address addressOf(const volatile void* pointer) {
    return std::bit_cast<Address>(pointer);
}

/// One step in the making. It holds the session from its start to its end.
class Call {
public:
    Call(CallKind kind, std::string_view function);
    Call(CallKind kind, std::string_view function, CallStack stack);
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

    [[nodiscard]] Session& session() const { return m_session; }
    [[nodiscard]] Step& step() { return m_step; }
    [[nodiscard]] Place place() const { return m_stack.place(); }
    [[nodiscard]] const CallStack& stack() const { return m_stack; }

    /// Finds names, above all for `wanted`, and writes the step of a host allocation that was
    /// waiting for one. Nothing may be shown before this.
    void look(std::initializer_list<TrackedAllocation*> wanted = {}, Address slot = 0);
    /// Records what the host has done since the last step.
    void catchUp();

    void argument(std::string name, std::string value) {
        m_step.arguments.push_back({std::move(name), std::move(value)});
    }
    /// As the user might write it: "a", "a + 20", "&count".
    std::string pointerText(Address address);
    /// At this call's line unless it has its own, with the callers as related lines.
    void report(Report report);

    cudaError_t finish(cudaError_t status = cudaSuccess);

private:
    void showReached();

    Session& m_session;
    std::unique_lock<std::recursive_mutex> m_lock;
    CallStack m_stack;
    Step m_step;
    bool m_looked = false;
    bool m_caughtUp = false;
};

} // namespace strideview::runtime

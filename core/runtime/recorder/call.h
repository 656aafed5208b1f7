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

/// Builds the trace's step for one call of the program. It holds the session's lock for as long as
/// it exists, and finish() writes the step.
class Call {
public:
    Call(CallKind kind, std::string_view function);
    Call(CallKind kind, std::string_view function, CallStack stack);
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

    [[nodiscard]] Session& session() const { return m_session; }
    [[nodiscard]] Step& step() { return m_step; }
    [[nodiscard]] Place place() const {
        return m_session.askedAt.file != nullptr ? m_session.askedAt : m_stack.place();
    }
    [[nodiscard]] const CallStack& stack() const { return m_stack; }

    /// Reads the variables in scope and names allocations after them, searching hardest for those
    /// in `wanted`. `slot` is the address of a pointer that the call has just set, if any. It also
    /// writes the step of a host allocation that was waiting for its name, so it must be called
    /// before anything is added to this call's step.
    void look(std::initializer_list<TrackedAllocation*> wanted = {}, Address slot = 0);
    /// Records what the host has written and allocated since the last step. It calls look() first
    /// if that has not been done, and does nothing the second time.
    void catchUp();

    void argument(std::string name, std::string value) {
        m_step.arguments.push_back({std::move(name), std::move(value)});
    }
    /// Spells an address as the program might, such as "a", "&a[20]" or "&count".
    std::string pointerText(Address address);
    /// Gives an allocation that this call has made its line, and the sizes that are computed there.
    void noteMade(TrackedAllocation& allocation);
    /// This call is about to free the allocation. Notes the destructor that makes it, if one does.
    void noteDestructor(TrackedAllocation& allocation);
    /// Raises a finding. It is placed at this call's line unless the report names another, and the
    /// lines of the callers become related lines.
    void report(Report report);

    cudaError_t finish(cudaError_t status = cudaSuccess);

private:
    void showReached();
    void noteFailure(cudaError_t status);

    Session& m_session;
    std::unique_lock<std::recursive_mutex> m_lock;
    CallStack m_stack;
    Step m_step;
    bool m_looked = false;
    bool m_caughtUp = false;
    bool m_reported = false;
};

} // namespace strideview::runtime

#pragma once

#include "core/runtime/check/race_detector.h"
#include "core/runtime/hooks.h"
#include "core/trace/ids.h"

#include <boost/context/detail/fcontext.hpp>

namespace strideview::runtime {

/// Runs the threads of one block in turn, each on a stack of its own until it has to wait.
///
/// Boost's fiber class ends a waiting fiber by throwing through it, which device code cannot take,
/// so its plain context switch is used.
class Scheduler {
public:
    class Listener {
    public:
        virtual void threadRuns(std::uint32_t thread) = 0;
        virtual void barriersDiffer(std::uint32_t first, const Site& firstSite,
                                    std::uint32_t second, const Site& secondSite) = 0;

    protected:
        ~Listener() = default;
    };

    using Thunk = void (*)(void*);

    explicit Scheduler(RaceDetector& races) : m_races(races) {}

    /// False if a thread has abandoned it.
    bool runBlock(std::uint32_t threads, Thunk thunk, void* arguments, Listener& listener);

    static bool onThreadStack(Address address) {
        return address - firstStack < mostThreads * stackBytes;
    }

    // For the running thread to call.
    [[nodiscard]] std::uint32_t thread() const { return m_running; }
    /// Returns how many of those that met passed `counts`.
    std::uint32_t barrier(const Site& site, bool counts);
    /// Returns the lanes that met. With no lanes, it meets those that are at the same site.
    std::uint32_t meet(const Site& site, std::uint32_t lanes, std::uint64_t offer);
    [[nodiscard]] std::uint64_t offerOf(std::uint32_t lane) const {
        return m_threads[m_running / warpLanes * warpLanes + lane % warpLanes].shown;
    }
    /// Lets the lanes that are behind catch up, as they would by running in step.
    void beforeVolatile(const Site& site, Address address);
    /// Lets others run if this thread seems to be waiting for them.
    void beforeAtomic(const Site& site, Address address);
    [[noreturn]] void abandon();

private:
    static constexpr std::size_t mostThreads = 1024;
    /// A GPU gives a thread up to 512 KiB, and wording a finding needs 192 KiB for libdw.
    static constexpr std::size_t stackBytes = std::size_t{768} << 10;
    static constexpr Address firstStack = Address{8} << 40;

    enum class State : std::uint8_t { Fresh, Ready, InStep, Spinning, Meeting, AtBarrier, Done };

    struct Thread {
        State state = State::Fresh;
        std::uint16_t stack = 0;
        std::uint32_t lanes = 0;
        std::uint32_t repeats = 0;
        const Site* site = nullptr;
        Address address = 0;
        /// What it brings to a meeting, and what the others see of the last one.
        std::uint64_t offer = 0;
        std::uint64_t shown = 0;
        boost::context::detail::fcontext_t context = nullptr;
    };

    /// The lanes of one warp in each state that waits.
    struct Census {
        std::uint32_t alive = 0;
        std::uint32_t inStep = 0;
        std::uint32_t spinning = 0;
        std::uint32_t meeting = 0;
    };

    static void start(boost::context::detail::transfer_t from);
    void begin(std::uint32_t index, std::uint16_t stack);
    void resume(std::uint32_t index);
    void wait(State state, const Site& site);
    std::uint16_t takeStack();
    /// True once every lane is at a barrier or done.
    bool runWarp(std::uint32_t warp);
    Census runReady(std::uint32_t warp);
    bool releaseMeetings(std::uint32_t warp, const Census& census);
    void release(std::uint32_t warp, std::uint32_t lanes, const Census& census);
    [[nodiscard]] std::uint32_t furthestBehind(std::uint32_t warp, std::uint32_t lanes) const;
    void passBarrier();

    RaceDetector& m_races;
    Listener* m_listener = nullptr;
    Thunk m_thunk = nullptr;
    void* m_arguments = nullptr;
    std::array<Thread, mostThreads> m_threads{};
    std::uint32_t m_count = 0;
    std::uint32_t m_alive = 0;
    std::uint32_t m_running = 0;
    std::uint32_t m_counted = 0;
    std::uint32_t m_lastCounted = 0;
    bool m_abandoned = false;
    boost::context::detail::fcontext_t m_home = nullptr;
    std::vector<std::uint16_t> m_freeStacks;
    std::uint16_t m_mappedStacks = 0;
};

} // namespace strideview::runtime

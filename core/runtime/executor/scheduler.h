#pragma once

#include "core/runtime/executor/context.h"
#include "core/runtime/executor/fiber.h"

#include <bit>

namespace strideview::runtime {

struct ParkedBlock;

/// Runs the threads of one block, one at a time. A thread runs until it ends or has to wait, and
/// then hands over straight to the next. The lanes of a warp take turns until all of them have
/// ended or reached a barrier, and then the next warp runs.
///
/// A thread can wait in two ways. Usually it leaves the kernel, which the compiler pass has made
/// resumable, and enters it again later at a resume point. Where that is not possible, as in a
/// device function, it suspends its fiber and keeps that stack meanwhile.
class Scheduler {
public:
    class Listener {
    public:
        /// These two are called only while announceThreads() is on.
        virtual void threadResumes() = 0;
        virtual void lanesMet(std::uint32_t firstThread, std::uint32_t lanes) = 0;
        /// All lanes of a warp have ended or reached a barrier, and `nextWarp` has its turn. This
        /// is called only while accesses are being logged.
        virtual void warpSettled(std::uint32_t warp, std::uint32_t nextWarp) = 0;
        virtual void barrierPassed() = 0;
        /// Two threads, given by their numbers, wait at different barriers.
        virtual void barriersDiffer(std::uint32_t first, const Site& firstSite,
                                    std::uint32_t second, const Site& secondSite) = 0;
        /// A thread has gone round the barrier at which another waits, and has ended.
        virtual void barrierSkipped(std::uint32_t waiting, const Site& site,
                                    std::uint32_t ended) = 0;
        /// A thread waits for the lanes of a mask that leaves out its own.
        virtual void laneOutsideMask(std::uint32_t thread, const Site& site,
                                     std::uint32_t mask) = 0;
        /// There is no memory for another thread's stack. This must not return.
        virtual void stacksExhausted() = 0;

    protected:
        ~Listener() = default;
    };

    /// Calls the kernel with the packed arguments of its launch.
    using KernelEntry = void (*)(void* arguments);

    Scheduler(ExecutionContext& context, FiberStacks& stacks, Listener& listener)
        : m_context(context), m_stacks(stacks), m_listener(listener) {
        m_context.scheduler = this;
        m_context.frames = std::bit_cast<std::byte*>(stacks.frames());
    }

    void announceThreads(bool on) { m_announces = on; }
    /// Returns false if a thread has called abandon().
    bool runBlock(std::uint32_t threads, KernelEntry entry, void* arguments);
    /// Whether the block that has just run has not ended, but waits at a barrier of the whole grid.
    /// It must then be parked before another runs.
    [[nodiscard]] bool waitsForGrid() const { return m_parked.stack != nullptr; }
    void park(ParkedBlock& block);
    /// Lets a parked block go on, and returns as runBlock() does.
    bool resume(const ParkedBlock& block);

    // The remaining functions are for the running thread to call.

    // To wait, a thread arrives, then calls suspend() or leaves the kernel, and later reads the
    // result.

    [[gnu::always_inline]] void arriveAtBarrier(const Site& site, bool predicate) {
        m_running->site = &site;
        if (predicate) {
            ++m_predicates;
        }
        if (&site != m_barrierSite) [[unlikely]] {
            m_barriersDiffer = m_barrierSite != nullptr;
            m_barrierSite = &site;
        }
    }
    /// Makes the block's next barrier one of the whole grid.
    void widenBarrier() { m_barrierIsWide = true; }
    /// The thread leaves out, or comes to the end of, an if or a loop that has a barrier in it.
    void skipBarrier() { ++m_skips[running()]; }
    /// The barrier that the block has passed last, or null.
    [[nodiscard]] const Site* lastBarrier() const { return m_lastBarrier; }
    /// How many threads of the block passed true for `predicate`.
    [[nodiscard]] std::uint32_t barrierResult() const { return m_lastPredicates; }

    /// The thread waits for the lanes in `mask`, or if that is 0, for those that reach the same
    /// site. They can then read `value` through shuffleValue().
    [[gnu::always_inline]] void arriveAtWarpSync(const Site& site, std::uint32_t mask,
                                                 std::uint64_t value) {
        m_running->site = &site;
        m_lanes[running()].mask = mask;
        m_lanes[running()].pendingValue = value;
        (mask != 0 ? warp().syncing : warp().converging) |= runningLane();
    }
    /// The mask of the lanes that took part.
    [[nodiscard]] std::uint32_t warpSyncResult() const { return m_lanes[running()].mask; }

    /// The value that the thread brings to its next warp sync has come from an absent lane.
    void offerUndefined() { warp().offeringUndefined |= runningLane(); }
    /// Whether this lane took no part in the thread's last warp sync, or brought such a value.
    [[nodiscard]] bool gaveUndefined(std::uint32_t lane) const {
        return (m_lanes[running()].undefined >> lane % warpLanes & 1) != 0;
    }

    [[gnu::always_inline]] void suspend() {
        Thread& thread = *m_running;
        if (m_ready == 0 || m_announces) [[unlikely]] {
            pickNext();
            if (m_running == &thread) {
                return;
            }
        } else {
            takeFirstReady();
        }
        Thread& next = *m_running;
        if (next.fiber.stack == nullptr) {
            giveFiber(next);
        }
        switchFiber(thread.fiber, next.fiber, this);
        thread.fiber.stack = nullptr;
    }

    /// Where the running thread enters the kernel. It is 0 for the start.
    [[nodiscard]] std::uint32_t resumePoint() const { return m_running->resumePoint; }
    /// The running thread leaves the kernel, to go on at a resume point, or with 0, for good. If
    /// this returns true, another thread is now running, and the kernel goes straight on with that
    /// one. Otherwise the kernel must return.
    [[gnu::always_inline]] bool handOver(std::uint32_t resumePoint) {
        m_running->resumePoint = resumePoint;
        if (m_ready == 0 || m_announces || m_threads[firstReady()].fiber.stack != nullptr)
            [[unlikely]] {
            return false;
        }
        if (resumePoint == 0) {
            endThread();
        }
        takeFirstReady();
        return true;
    }

    /// The value that a lane of this warp brought to its last warp sync.
    [[nodiscard]] std::uint64_t shuffleValue(std::uint32_t lane) const {
        return m_lanes[m_firstLane + lane % warpLanes].shuffleValue;
    }
    /// Lets the lanes that are behind catch up, as they would if the warp ran in lockstep.
    void beforeVolatile(const Site& site, Address address);
    /// Lets other threads run if this one seems to be waiting for them.
    void beforeAtomic(const Site& site, Address address);
    /// Ends the block at once, without running any of its threads further.
    [[noreturn]] void abandon();

private:
    static constexpr std::size_t mostThreads = FiberStacks::mostStacks;

    /// What a barrier needs of a thread. The rest is in Lane, so that this stays in the cache.
    struct Thread {
        /// It has a stack only while the thread is suspended.
        Fiber fiber;
        /// Where it last waited, or made an atomic access.
        const Site* site = nullptr;
        std::uint32_t resumePoint = 0;
        /// This grows with each atomic access, and faster if it repeats the last one.
        std::uint32_t repeats = 0;
    };

    struct Lane {
        /// The lanes that it waits for, and afterwards those that took part.
        std::uint32_t mask = 0;
        /// The lanes that had no defined value for it then.
        std::uint32_t undefined = 0;
        /// The address of its last volatile or atomic access.
        Address address = 0;
        /// The value that it brings to a warp sync, which becomes visible when the sync completes.
        std::uint64_t pendingValue = 0;
        std::uint64_t shuffleValue = 0;
    };

    /// Masks of lanes. A lane that is alive and in none of the others waits at a barrier.
    struct Warp {
        std::uint32_t alive = 0;
        std::uint32_t ready = 0;
        /// It waits for the lanes that are further behind in the code.
        std::uint32_t converging = 0;
        /// It has accessed one address again and again, and waits for anything else to run.
        std::uint32_t spinning = 0;
        /// It waits for the lanes of its mask.
        std::uint32_t syncing = 0;
        /// It was alive at the last barrier, or at the start of the block.
        std::uint32_t wasAlive = 0;
        /// It brings a value from an absent lane to its next warp sync.
        std::uint32_t offeringUndefined = 0;
    };

    [[nodiscard]] std::uint32_t running() const { return m_context.races.thread(); }
    [[nodiscard]] Warp& warp() { return m_warps[m_firstLane / warpLanes]; }
    [[nodiscard]] std::uint32_t firstReady() const {
        return m_firstLane + static_cast<std::uint32_t>(std::countr_zero(m_ready));
    }

    [[nodiscard]] std::uint32_t runningLane() const { return 1U << running() % warpLanes; }

    /// Makes the first ready lane the running thread.
    [[gnu::always_inline]] void takeFirstReady() {
        const std::uint32_t number = firstReady();
        m_ready &= m_ready - 1;
        m_running = &m_threads[number];
        m_context.races.setThread(number);
        m_context.readCount = 0;
    }
    /// Makes the next thread the running one. Returns false when all threads have ended.
    bool pickNext();
    [[gnu::always_inline]] void endThread() {
        m_running->site = nullptr;
        m_running->repeats = 0;
        warp().alive &= ~runningLane();
    }

    /// The life of a fiber: it enters the kernel for one thread after another.
    [[noreturn]] static void runThreads(void* scheduler);
    void giveFiber(Thread& thread);
    bool runFrom(Fiber fiber);

    /// Returns false when all threads have ended.
    bool findReadyLanes();
    /// Returns false when the warp has to give way to the others.
    bool releaseWaitingLanes();
    bool completeWarpSyncs();
    void release(std::uint32_t lanes);
    [[nodiscard]] std::uint32_t furthestBehind(std::uint32_t lanes) const;
    void passBarrier();
    void reportDifferentBarriers();
    /// Reports a thread that has ended since the last barrier by going round this one.
    void checkEndedThreads();

    ExecutionContext& m_context;
    FiberStacks& m_stacks;
    Listener& m_listener;
    bool m_announces = false;
    KernelEntry m_entry = nullptr;
    void* m_arguments = nullptr;
    std::uint32_t m_threadCount = 0;

    /// The number of the first thread of the warp whose turn it is, and its lanes that can run.
    std::uint32_t m_firstLane = 0;
    std::uint32_t m_ready = 0;
    Thread* m_running = nullptr;
    /// How often its lanes have been released in this turn.
    std::uint32_t m_rounds = 0;
    /// A warp has given way before all its lanes had reached the barrier.
    bool m_unsettled = false;

    const Site* m_barrierSite = nullptr;
    const Site* m_lastBarrier = nullptr;
    bool m_barriersDiffer = false;
    std::uint32_t m_predicates = 0;
    std::uint32_t m_lastPredicates = 0;

    /// The caller of runBlock().
    Fiber m_home;
    /// Where the block goes on once the grid's barrier opens.
    Fiber m_parked;
    bool m_barrierIsWide = false;
    bool m_abandoned = false;
    std::size_t m_fiberCount = 0;
    std::size_t m_idleCount = 0;

    std::array<Warp, mostThreads / warpLanes> m_warps{};
    alignas(64) std::array<Thread, mostThreads> m_threads{};
    std::array<Lane, mostThreads> m_lanes{};
    /// How often each thread has called skipBarrier(). A thread that returns early has done so no
    /// more often than those that go on.
    std::array<std::uint32_t, mostThreads> m_skips{};
    std::array<Fiber, mostThreads> m_idle{};
};

} // namespace strideview::runtime

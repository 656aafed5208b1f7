#pragma once

#include "core/runtime/costs/access_log.h"
#include "core/runtime/costs/cost_tally.h"
#include "core/runtime/executor/access_checker.h"
#include "core/runtime/executor/launch_plan.h"
#include "core/runtime/executor/observers.h"
#include "core/runtime/executor/scheduler.h"
#include "core/runtime/executor/shared_names.h"
#include "core/runtime/executor/spin_watch.h"
#include "core/runtime/recorder/endings.h"
#include "core/runtime/recorder/session.h"

namespace strideview::runtime {

class KernelFindings;
class SpeculativeMemory;

/// Runs blocks of a launch on one thread of the host. All that a running block changes, apart from
/// global memory, belongs to its executor, so several can work at once.
///
/// An executor works in one of two ways. In order, it runs each block after the one before, raises
/// findings and tells observers. Speculatively, it runs some blocks while other executors run the
/// rest, and gives up at anything whose result could depend on the order of the blocks.
class Executor final : public ExecutionContext, private Scheduler::Listener {
public:
    /// The executor whose block is running on this thread of the host.
    static Executor& current() { return static_cast<Executor&>(*__sv_context); }

    Executor(Session& session, SiteHistory& history, FiberStacks& stacks);

    /// The arguments must stay valid until endLaunch().
    void beginInOrder(const LaunchPlan& plan, KernelFindings& findings,
                      std::span<Observer* const> observers);
    void beginSpeculatively(const LaunchPlan& plan, SpeculativeMemory& memory);
    /// Puts other observers in the place of the launch's. Call it between blocks.
    void setObservers(std::span<Observer* const> observers) { m_attached = observers; }
    /// Returns false if the kernel has failed, or the executor has given up. A block that has been
    /// parked goes on from there.
    bool runBlock(std::uint64_t block, const ParkedBlock* parked = nullptr);
    /// Returns the block that has just run, if it waits at a barrier of the whole grid.
    std::optional<ParkedBlock> takeParkedBlock();
    /// Leaves out all checks but those of bounds for the rest of the launch. Call it between
    /// blocks.
    void checkOnlyBounds();
    /// Counts the costs of the launch's blocks below this number.
    void countCostsBefore(std::uint64_t block) { m_costedBlocks = block; }
    /// Call it on the thread that ran the blocks.
    void endLaunch();

    /// Makes a speculative executor give up at its next source line. Any thread may call it.
    void requestStop() { stopsAtLines.store(1, std::memory_order_relaxed); }
    /// The line at which it then gave up, or null.
    [[nodiscard]] const Site* stoppedAt() const { return m_stoppedAt; }

    [[nodiscard]] Session& session() const { return m_session; }
    [[nodiscard]] const LaunchPlan& plan() const { return *m_plan; }
    [[nodiscard]] const FiberStacks& stacks() const { return m_stacks; }
    [[nodiscard]] AccessChecker& checker() { return m_checker; }
    [[nodiscard]] SharedNames& sharedNames() { return m_sharedNames; }
    [[nodiscard]] const SpinWatch& spinWatch() const { return m_spinWatch; }
    /// This is null when the executor works in order.
    [[nodiscard]] SpeculativeMemory* speculation() const { return m_speculation; }
    [[nodiscard]] bool boundsOnly() const { return m_boundsOnly; }
    [[nodiscard]] std::uint64_t costedBlocks() const { return m_costedBlocks; }
    [[nodiscard]] CostTally& costs() { return m_costs; }
    /// Whether a block may have used what an earlier one has written.
    [[nodiscard]] bool hasDependentBlock() const { return m_hasDependentBlock; }
    /// How often threads have read a value that may keep them waiting for another.
    [[nodiscard]] std::uint64_t polls() const { return m_polls; }
    [[nodiscard]] std::uint64_t block() const { return m_block; }
    /// The number in the grid of the running block's first thread, and of the running thread.
    [[nodiscard]] std::uint64_t firstGridThread() const { return m_block * m_threadIndices.size(); }
    [[nodiscard]] std::uint64_t gridThread() const { return firstGridThread() + races.thread(); }
    [[nodiscard]] std::span<const RecentRead> lastReads() const {
        return std::span(recentReads).first(std::min(readCount, recentReads.size()));
    }

    // The remaining functions are for the running thread of a block to call.

    /// Ends the block at once. For a speculative executor, the blocks must then run again in order.
    [[noreturn]] void giveUp() { m_scheduler.abandon(); }
    /// Comes before anything that depends on the order of blocks. A speculative executor gives up.
    void requireInOrder() {
        if (m_speculation != nullptr) {
            giveUp();
        }
    }
    /// Findings depend on that order, so a speculative executor gives up here too.
    KernelFindings& findings() {
        requireInOrder();
        return *m_findings;
    }
    /// A speculative executor gives up at a stack overflow, which must not happen under a lock.
    void requireStackRoom();

    /// Ends the run if the parent process has asked for that.
    void endIfAsked() const {
        if (m_speculation == nullptr && m_session.stopRequests > 0) [[unlikely]] {
            endInterrupted();
        }
    }

    /// Tells the observers of an access, if they follow it. Returns whether they follow the next.
    bool tellAccess(const KernelAccess& access, TrackedAllocation* allocation, bool global) {
        if (m_observers.wantAccesses(global)) [[unlikely]] {
            tellObservers(&Observer::accessed, access, allocation);
        }
        return m_observers.wantAccesses(global);
    }
    void tellStray(const KernelAccess& access, TrackedAllocation* allocation) {
        tellAccess(access, allocation, true);
        tellObservers(&Observer::strayed, access, allocation);
    }
    void noteDependentBlock() { m_hasDependentBlock = true; }
    void makeRoomInLog() { m_log->makeRoom(races.thread()); }
    void reachLine(const Site& site);
    void noteSite(const Site& site);
    /// An atomic access follows. Loads that have just read its address were only peeks.
    void notePeeks(Address address, const Site& atomic) {
        for (const RecentRead& read : lastReads()) {
            if (read.address == address) {
                notePeek(*read.site, (atomic.flags & siteDecides) != 0);
            }
        }
    }
    void noteOverflow(const Site& multiplication);
    /// The thread reads a value that decides whether its loop goes on.
    void notePoll(const KernelAccess& access, const OpenAllocation& open);

private:
    void begin(const LaunchPlan& plan);
    void notePeek(const Site& load, bool rechecked);

    template <class Event, class... Arguments>
    void tellObservers(Event event, const Arguments&... arguments) {
        const Detail before = m_observers.detail();
        m_observers.tell(event, arguments...);
        if (m_observers.detail() != before) {
            followDetail(before);
        }
    }
    void followDetail(Detail before);

    void threadResumes() override;
    void lanesMet(std::uint32_t firstThread, std::uint32_t lanes) override;
    void warpSettled(std::uint32_t warp, std::uint32_t nextWarp) override;
    void barrierPassed() override;
    void barriersDiffer(std::uint32_t first, const Site& firstSite, std::uint32_t second,
                        const Site& secondSite) override;
    void barrierSkipped(std::uint32_t waiting, const Site& site, std::uint32_t ended) override;
    void laneOutsideMask(std::uint32_t thread, const Site& site, std::uint32_t mask) override;
    void stacksExhausted() override;

    Session& m_session;
    SiteHistory& m_history;
    FiberStacks& m_stacks;

    const LaunchPlan* m_plan = nullptr;
    KernelFindings* m_findings = nullptr;
    SpeculativeMemory* m_speculation = nullptr;
    std::span<Observer* const> m_attached;
    std::vector<Triple> m_threadIndices;
    std::vector<std::uint32_t> m_callDepths;
    std::uint64_t m_polls = 0;
    bool m_boundsOnly = false;
    bool m_hasDependentBlock = false;
    std::uint64_t m_costedBlocks = 0;
    CostTally m_costs{m_session.memory};
    std::optional<AccessLog> m_log;

    std::uint64_t m_block = 0;
    const Site* m_stoppedAt = nullptr;
    Observers m_observers;
    SpinWatch m_spinWatch;
    SharedNames m_sharedNames;
    AccessChecker m_checker{*this};
    Scheduler m_scheduler{*this, m_stacks, *this};
};

} // namespace strideview::runtime

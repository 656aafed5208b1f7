#pragma once

#include "core/runtime/check/stream_order.h"
#include "core/runtime/executor/parallel_blocks.h"
#include "core/runtime/recorder/device_backend.h"
#include "core/runtime/replay/launch_keeper.h"

namespace strideview::runtime {

class Machine;

/// Runs the program's launches. It decides which blocks run in order and which on several cores,
/// keeps the budget of fully checked accesses, and settles what a launch has done.
class Launcher {
public:
    explicit Launcher(Machine& machine);

    /// The observer follows every launch from now on, and must outlive them.
    void attach(Observer& observer) { m_observers.push_back(&observer); }

    /// Runs the launch of the open call to its end, or until a thread fails.
    void run(LaunchPlan plan, StreamOrder::Work work);
    [[nodiscard]] bool running() const { return m_launch != nullptr; }
    /// A thread of the running launch has allocated memory.
    void noteMalloc(Address address);
    /// Settles the running launch because the run ends, and says how far it has come.
    LaunchProgress interrupt();

private:
    struct RunningLaunch;

    void runBlocks(RunningLaunch& launch);
    [[nodiscard]] std::uint64_t budgetLeft() const;
    /// Returns true if the remaining blocks have run.
    bool tryInParallel(RunningLaunch& launch);
    [[nodiscard]] bool parallelPays(const RunningLaunch& launch);
    /// Decides, once the first block has run, of how many blocks the costs are counted.
    void rationCosts(const RunningLaunch& launch);
    void conclude(RunningLaunch& launch);
    void recordUse(RunningLaunch& launch);
    /// Notes what the launch has read and written, for the calls and accesses after it.
    void noteUses(RunningLaunch& launch, std::vector<AllocationUse> uses);

    Machine& m_machine;
    Session& m_session;
    SiteHistory m_history;
    FiberStacks m_stacks{0};
    Executor m_executor{m_session, m_history, m_stacks};
    /// One for each worker. It is empty if there is only one core.
    std::vector<FiberStacks> m_workerStacks;
    std::vector<Observer*> m_observers;
    RunningLaunch* m_launch = nullptr;
    CoverageWriter m_coverage{m_session};
    LaunchKeeper m_keeper{m_session.setup.replayBytes};

    /// The kernels whose blocks have had to run again in order. They are not tried again.
    std::set<void (*)(void*)> m_inOrderKernels;
    std::uint64_t m_budget;
    /// These two count the accesses of the launches that have ended.
    std::uint64_t m_checkedAccesses = 0;
    std::size_t m_recordedAccesses = 0;
    std::size_t m_launches = 0;
    std::uint64_t m_costedAccesses = 0;
};

} // namespace strideview::runtime

#include "core/runtime/simulator/launcher.h"

#include "core/base/text.h"
#include "core/runtime/executor/kernel_findings.h"
#include "core/runtime/recorder/endings.h"
#include "core/runtime/simulator/cooperative_launches.h"
#include "core/runtime/simulator/machine.h"

#include <chrono>
#include <cstring>
#include <fmt/core.h>
#include <sched.h>

namespace strideview::runtime {
namespace {

using Clock = std::chrono::steady_clock;

std::size_t workerCount(const channel::Setup& setup) {
    constexpr std::size_t mostWorkers = 16;
    cpu_set_t cores;
    const int available = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return std::min<std::size_t>(
        setup.workers != 0 ? setup.workers : static_cast<unsigned>(available), mostWorkers);
}

/// The allocations that the arguments point into, also from inside a struct.
std::vector<TrackedAllocation*> allocationsPassed(const LaunchPlan& plan, const MemoryMap& memory) {
    std::vector<std::span<const std::byte>> parts = plan.parameters;
    parts.emplace_back(plan.arguments);
    std::vector<TrackedAllocation*> passed;
    for (const std::span<const std::byte> part : parts) {
        for (std::size_t offset = 0; offset + sizeof(Address) <= part.size();
             offset += sizeof(Address)) {
            Address address = 0;
            std::memcpy(&address, &part[offset], sizeof address);
            if (TrackedAllocation* allocation = memory.liveAt(address);
                allocation != nullptr && allocation->kernelMayTouch()) {
                passed.push_back(allocation);
            }
        }
    }
    return passed;
}

} // namespace

struct Launcher::RunningLaunch {
    const LaunchPlan& plan;
    StreamOrder::Work work;
    Call& call;
    AccessRecorder recorder;
    KernelFindings findings;
    std::vector<Observer*> observers{};
    /// What its coverage may take of memory, or 0 if it is not counted.
    std::size_t coverageBytes = 0;

    std::uint64_t blocksDone = 0;
    /// The first block that no observer followed, and when it began. It gives the time of a block.
    std::optional<std::uint64_t> firstTimedBlock{};
    Clock::time_point firstTimedAt{};
    std::optional<ParallelBlocks::Result> parallel{};
};

Launcher::Launcher(Machine& machine)
    : m_machine(machine), m_session(machine.session), m_budget(m_session.setup.accessBudget) {
    const std::size_t workers = workerCount(m_session.setup);
    for (std::size_t worker = 1; workers > 1 && worker <= workers; ++worker) {
        m_workerStacks.emplace_back(worker);
    }
}

void Launcher::run(LaunchPlan plan, StreamOrder::Work work) {
    m_machine.lastLaunch = work;
    m_machine.clashes.beforeLaunch(work);
    plan.keeper = &m_keeper;
    plan.stampsAllMemory = m_machine.streams.hasSeveral();
    plan.stackBytes = m_machine.settings.limits[cudaLimitStackSize];
    m_keeper.begin(m_session.steps.index(), plan);
    Call& call = *m_session.openCall;
    RunningLaunch launch{plan,
                         work,
                         call,
                         {call, plan.shape.blockThreads(), m_recordedAccesses},
                         {call, m_executor, m_history, launch.recorder},
                         m_observers};
    launch.observers.push_back(&launch.recorder);
    m_executor.beginInOrder(plan, launch.findings, launch.observers);
    // The coverage has 32 bits for the number of a thread.
    if (plan.shape.gridBlocks() < 0xffff'ffff / plan.shape.blockThreads()) {
        launch.coverageBytes = m_coverage.allowedBytes();
    }
    m_executor.checker().allocations().countUsesWithin(launch.coverageBytes);
    m_executor.countCostsBefore(
        m_launches++ < m_session.setup.costedLaunches && !plan.cooperative ? 1 : 0);
    m_launch = &launch;
    runBlocks(launch);
    m_launch = nullptr;
    conclude(launch);
}

std::uint64_t Launcher::budgetLeft() const {
    return m_budget - std::min(m_budget, m_checkedAccesses + m_executor.accesses);
}

void Launcher::runBlocks(RunningLaunch& launch) {
    if (launch.plan.cooperative) {
        runCooperatively(m_executor, launch.call, [&](std::uint64_t block) {
            launch.blocksDone = block;
            if (budgetLeft() == 0) {
                m_executor.checkOnlyBounds();
            }
        });
        return;
    }
    for (; launch.blocksDone < launch.plan.shape.gridBlocks(); ++launch.blocksDone) {
        if (budgetLeft() == 0) {
            m_executor.checkOnlyBounds();
        }
        if (tryInParallel(launch) || !m_executor.runBlock(launch.blocksDone)) {
            return;
        }
        if (launch.blocksDone == 0 && m_executor.costedBlocks() != 0) {
            rationCosts(launch);
        }
    }
}

void Launcher::rationCosts(const RunningLaunch& launch) {
    const std::uint64_t budget = m_session.setup.costBudget;
    const std::uint64_t left = budget - std::min(budget, m_costedAccesses);
    m_executor.countCostsBefore(std::clamp<std::uint64_t>(
        left / std::max<std::uint64_t>(m_executor.accesses, 1), 1, launch.plan.shape.gridBlocks()));
}

void Launcher::noteMalloc(Address address) {
    m_executor.noteDependentBlock();
    m_keeper.noteMalloc({m_executor.block(), address});
}

bool Launcher::tryInParallel(RunningLaunch& launch) {
    const LaunchShape& shape = launch.plan.shape;
    const std::uint64_t block = launch.blocksDone;
    // The results of a launch that uses never-written values are marked by its own race stamps.
    if (m_workerStacks.empty() || block == 0 || launch.findings.hasUsedTaints()) {
        return false;
    }
    if (!launch.firstTimedBlock) {
        if (std::ranges::any_of(launch.observers, [block](const Observer* observer) {
                return observer->followsBlocksFrom(block);
            })) {
            return false;
        }
        launch.firstTimedBlock = block;
        launch.firstTimedAt = Clock::now();
    }
    // The question is asked again each time that the number of timed blocks has doubled.
    if (!std::has_single_bit(block - *launch.firstTimedBlock) || block + 1 == shape.gridBlocks() ||
        shape.gridBlocks() > SpeculativeMemory::mostThreads / shape.blockThreads() ||
        m_inOrderKernels.contains(launch.plan.entry) || !parallelPays(launch)) {
        return false;
    }
    launch.parallel =
        ParallelBlocks(m_executor, m_history, block, budgetLeft(), launch.coverageBytes)
            .run(m_workerStacks);
    if (!launch.parallel) {
        m_inOrderKernels.insert(launch.plan.entry);
        return false;
    }
    launch.blocksDone += launch.parallel->blocksDone;
    if (launch.parallel->interrupted) {
        endInterrupted();
    }
    return true;
}

bool Launcher::parallelPays(const RunningLaunch& launch) {
    if (m_session.setup.workers != 0) {
        return true; // whoever names a number of workers wants them used
    }
    // Only the speed depends on this estimate, so it may depend on the clock.
    constexpr double startingSeconds = 500e-6;
    constexpr double claimSeconds = 20e-9;
    constexpr double savingSeconds = 1e-9;
    const double elapsed =
        std::chrono::duration<double>(Clock::now() - launch.firstTimedAt).count();
    const auto blocksLeft = static_cast<double>(launch.plan.shape.gridBlocks() - launch.blocksDone);
    const double inOrder =
        elapsed / static_cast<double>(launch.blocksDone - *launch.firstTimedBlock) * blocksLeft;
    // What the kernel writes is saved whole, and each element of it is claimed once.
    const double shareLeft = blocksLeft / static_cast<double>(launch.plan.shape.gridBlocks());
    double saving = 0;
    double claiming = 0;
    for (const OpenAllocation& open : m_executor.checker().allocations().all()) {
        if (const auto bytes = static_cast<double>(open.bytes);
            open.written.end != 0 && !open.shared) {
            saving += bytes * savingSeconds;
            claiming += bytes / static_cast<double>(open.granuleBytes) * shareLeft * claimSeconds;
        }
    }
    const double workers = std::min(static_cast<double>(m_workerStacks.size()), blocksLeft);
    return elapsed > startingSeconds / 4 &&
           startingSeconds + saving + (inOrder + claiming) / workers < 0.8 * inOrder;
}

LaunchProgress Launcher::interrupt() {
    RunningLaunch& launch = *std::exchange(m_launch, nullptr);
    const std::uint64_t blocks = launch.plan.shape.gridBlocks();
    LaunchProgress progress{launch.blocksDone, blocks};
    progress.waitsForLaterBlock =
        m_executor.spinWatch().spinning() && launch.blocksDone + 1 < blocks && !launch.parallel;
    if (launch.parallel && launch.parallel->stoppedAt != nullptr) {
        const Site& site = *launch.parallel->stoppedAt;
        progress.place = m_session.sources.placeOf(site.file, site.line);
    }
    conclude(launch);
    return progress;
}

void Launcher::recordUse(RunningLaunch& launch) {
    Launch& recorded = *launch.call.step().launch;
    LaunchCoverage coverage;
    if (launch.parallel) {
        coverage = std::move(launch.parallel->coverage);
    }
    coverage.take(m_executor.checker().allocations());
    for (TrackedAllocation* allocation : allocationsPassed(launch.plan, m_session.memory)) {
        coverage.include(*allocation);
    }
    recorded.coverage = m_coverage.write(coverage);
    if (!recorded.coverage) {
        noteOnce(
            "which cells were read and written was not recorded for some launches, because the "
            "memory limit or the trace's limit left no room for it");
    }
    if (const std::uint64_t costed = m_executor.costedBlocks(); costed != 0) {
        // A block that has failed or been stopped is counted as far as it has come.
        recorded.costs = m_executor.costs().take(m_session, std::min(costed, launch.blocksDone + 1),
                                                 launch.plan.shape.blockThreads());
        m_costedAccesses += recorded.checkedAccesses;
    }
    recorded.independentBlocks = !m_executor.hasDependentBlock() &&
                                 launch.findings.failure() == cudaSuccess && !recorded.boundsOnly &&
                                 !m_executor.races.exhausted();
    m_keeper.end();
}

void Launcher::noteUses(RunningLaunch& launch, std::vector<AllocationUse> uses) {
    const Step& step = launch.call.step();
    const RaceDetector& races = m_executor.races;
    std::ranges::sort(uses, {}, [](const AllocationUse& use) { return use.allocation->address; });
    for (auto use = uses.begin(); use != uses.end();) {
        TrackedAllocation& allocation = *use->allocation;
        DirtyRange dirty;
        for (; use != uses.end() && use->allocation == &allocation; ++use) {
            dirty = {std::min(dirty.begin, use->written.begin),
                     std::max(dirty.end, use->written.end)};
        }
        Span changed{&allocation};
        allocation.results.unread = dirty.end != 0;
        if (dirty.end != 0) {
            changed = {&allocation, static_cast<std::int64_t>(dirty.begin),
                       dirty.end - dirty.begin};
            m_session.memory.noteWrite(allocation, dirty.begin, changed.widthBytes);
            allocation.results.launch = m_session.lastLaunch;
        }
        if (step.launch->boundsOnly) {
            continue;
        }
        if (allocation.hostMayTouch()) {
            m_machine.pending.add(allocation, {.work = launch.work,
                                               .name = "the kernel " + step.label,
                                               .place = launch.call.place(),
                                               .firstTick = races.launchTick(),
                                               .lastTick = races.tick()});
        }
        // With fences, kernels can hand data to each other while both run.
        if (!races.launchFenced() && allocation.maker != Maker::Kernel) {
            m_machine.clashes.launched(launch.call, changed, launch.work,
                                       {races.launchTick(), races.tick()});
        }
    }
}

void Launcher::conclude(RunningLaunch& launch) {
    Step& step = launch.call.step();
    step.launch->checkedAccesses = m_executor.accesses;
    step.launch->boundsOnly = m_executor.boundsOnly();
    std::vector<AllocationUse> uses;
    listUses(m_executor.checker().allocations(), uses);
    if (launch.parallel) {
        step.launch->checkedAccesses += launch.parallel->accesses;
        step.launch->boundsOnly = launch.parallel->boundsOnly;
        m_executor.checker().rowLengths().merge(launch.parallel->rowLengths);
        uses.insert(uses.end(), launch.parallel->uses.begin(), launch.parallel->uses.end());
    }
    // What a kernel has printed is a result that has been used already.
    launch.findings.conclude(launch.blocksDone == launch.plan.shape.gridBlocks() &&
                             m_machine.printed.empty());
    m_executor.checker().rowLengths().apply(m_session);
    recordUse(launch);

    noteUses(launch, std::move(uses));
    m_machine.comingFault = launch.findings.failure();
    if (!m_machine.printed.empty() && !m_machine.unseenOutput) {
        m_machine.unseenOutput = lostOutput(step.label);
        m_machine.unseenOutput->place = launch.call.place();
    }
    if (step.launch->boundsOnly) {
        noteOnce(fmt::format("after {} accesses, kernels were checked for bounds only, and no "
                             "longer for races, never-written values or missing waits; a longer "
                             "--time-limit checks more",
                             grouped(m_budget)));
    } else if (m_executor.races.exhausted()) {
        noteOnce("after four billion barriers and blocks, races were no longer checked");
    }
    m_checkedAccesses += step.launch->checkedAccesses;
    m_recordedAccesses += step.launch->accesses.size();
    m_executor.endLaunch();
}

} // namespace strideview::runtime

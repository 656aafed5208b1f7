#include "core/runtime/executor/executor.h"

#include "core/runtime/executor/kernel_findings.h"

// NOLINTNEXTLINE(readability-identifier-naming)
constinit thread_local strideview::runtime::ExecutionContext* __sv_context = nullptr;

namespace strideview::runtime {
namespace {

Triple indexIn(const Triple& sizes, std::uint64_t number) {
    return {static_cast<std::uint32_t>(number % sizes[0]),
            static_cast<std::uint32_t>(number / sizes[0] % sizes[1]),
            static_cast<std::uint32_t>(number / sizes[0] / sizes[1])};
}

} // namespace

Executor::Executor(Session& session, SiteHistory& history, FiberStacks& stacks)
    : m_session(session), m_history(history), m_stacks(stacks) {}

void Executor::beginInOrder(const LaunchPlan& plan, KernelFindings& findings,
                            std::span<Observer* const> observers) {
    m_findings = &findings;
    m_attached = observers;
    begin(plan);
}

void Executor::beginSpeculatively(const LaunchPlan& plan, SpeculativeMemory& memory) {
    m_speculation = &memory;
    begin(plan);
}

void Executor::begin(const LaunchPlan& plan) {
    m_plan = &plan;
    m_boundsOnly = m_hasDependentBlock = false;
    m_costedBlocks = 0;
    accesses = frameBytes = 0;
    gridSize = plan.shape.grid;
    if (std::exchange(blockSize, plan.shape.block) != plan.shape.block) {
        m_threadIndices.clear();
        for (std::size_t thread = 0; thread < plan.shape.blockThreads(); ++thread) {
            m_threadIndices.push_back(indexIn(blockSize, thread));
        }
        threadIndices = m_threadIndices.data();
    }
    m_callDepths.assign(m_threadIndices.size(), 0);
    callDepths = m_callDepths.data();
    mostCallDepth = plan.stackBytes / leastFrameBytes;
    races.beginLaunch();
}

void Executor::endLaunch() {
    m_checker.allocations().clear();
    m_plan = nullptr;
    m_findings = nullptr;
    m_speculation = nullptr;
    m_attached = {};
}

void Executor::checkOnlyBounds() {
    if (!std::exchange(m_boundsOnly, true)) {
        m_checker.resetWindows();
    }
}

bool Executor::runBlock(std::uint64_t block, const ParkedBlock* parked) {
    m_block = block;
    blockIndex = indexIn(gridSize, block);
    firstWriter = static_cast<std::uint32_t>(firstGridThread() + 1);
    logCursors = nullptr;
    if (block < m_costedBlocks) {
        logCursors = (m_log ? *m_log : m_log.emplace(m_costs)).cursors();
        m_costs.beginBlock(block);
    }
    races.beginBlock();
    m_checker.beginBlock();
    m_spinWatch.reset();
    m_sharedNames.beginBlock();
    if (m_speculation == nullptr) {
        endIfAsked();
        stopsAtLines.store(0, std::memory_order_relaxed);
        m_observers.blockBegins(m_attached, block);
        m_scheduler.announceThreads(m_observers.any());
    }
    __sv_context = this;
    const bool completed =
        parked != nullptr ? m_scheduler.resume(*parked)
                          : m_scheduler.runBlock(static_cast<std::uint32_t>(m_threadIndices.size()),
                                                 m_plan->entry, m_plan->arguments.data());
    __sv_context = nullptr;
    for (std::uint32_t warp = 0;
         !completed && logCursors != nullptr && warp * warpLanes < m_threadIndices.size(); ++warp) {
        m_log->flush(warp, warp);
    }
    m_observers.tell(&Observer::blockEnds);
    return completed;
}

void Executor::requireStackRoom() {
    constexpr std::size_t neededBytes = std::size_t{64} << 10;
    if (m_speculation != nullptr &&
        m_stacks.roomBelow(addressOf(__builtin_frame_address(0))) < neededBytes) {
        giveUp();
    }
}

void Executor::followDetail(Detail before) {
    if (m_observers.detail() > before) {
        m_checker.allocations().withdrawWindows(m_observers.detail() == Detail::GlobalAccesses);
    }
    stopsAtLines.store(m_observers.detail() == Detail::Lines ? 1 : 0, std::memory_order_relaxed);
}

void Executor::reachLine(const Site& site) {
    if (m_speculation != nullptr) {
        m_stoppedAt = &site;
        giveUp();
    }
    if (site.file != nullptr) {
        tellObservers(&Observer::lineReached, site);
    }
}

void Executor::noteSite(const Site& site) {
    if (m_speculation == nullptr) {
        std::vector<const Site*>& sites = m_history.byStampNumber;
        const std::size_t number = std::min(site.number, Stamp::lastSite);
        sites.resize(std::max(sites.size(), number + 1));
        sites[number] = &site;
    }
}

void Executor::notePeek(const Site& load, bool rechecked) {
    const auto known = m_history.peeks.find(&load);
    if (known == m_history.peeks.end() || (rechecked && !known->second)) {
        requireInOrder();
        m_history.peeks[&load] = rechecked;
    }
}

void Executor::noteOverflow(const Site& multiplication) {
    if (std::ranges::count(m_history.overflows, &multiplication) == 0) {
        requireInOrder();
        m_history.overflows.push_back(&multiplication);
    }
}

void Executor::notePoll(const KernelAccess& access, const OpenAllocation& open) {
    ++m_polls;
    if (open.global() && open.allocation->side == Side::Device) {
        requireInOrder();
        m_spinWatch.notePoll(races.thread(), access.address,
                             {open.storage + (access.address - open.address), access.bytes},
                             accesses);
    }
}

void Executor::threadResumes() {
    tellObservers(&Observer::threadResumes, races.thread());
}

void Executor::lanesMet(std::uint32_t firstThread, std::uint32_t lanes) {
    tellObservers(&Observer::lanesMet, firstThread, lanes);
}

void Executor::warpSettled(std::uint32_t warp, std::uint32_t nextWarp) {
    m_log->flush(warp, nextWarp);
}

void Executor::barrierPassed() {
    endIfAsked();
    if (m_observers.any()) {
        tellObservers(&Observer::barrierPassed);
    }
}

void Executor::barriersDiffer(std::uint32_t first, const Site& firstSite, std::uint32_t second,
                              const Site& secondSite) {
    findings().barriersDiffer(firstGridThread() + first, firstSite, firstGridThread() + second,
                              secondSite);
}

void Executor::barrierSkipped(std::uint32_t waiting, const Site& site, std::uint32_t ended) {
    findings().barrierSkipped(firstGridThread() + waiting, site, firstGridThread() + ended);
}

void Executor::laneOutsideMask(std::uint32_t thread, const Site& site, std::uint32_t mask) {
    findings().laneOutsideMask(firstGridThread() + thread, site, mask);
}

void Executor::stacksExhausted() {
    requireInOrder();
    endAtLimit("the system has no more memory for the threads' stacks");
}

} // namespace strideview::runtime

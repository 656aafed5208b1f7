// A launch's course: its blocks and threads, and what is settled at its end.

#include "core/runtime/simulator/kernel_run.h"

#include "core/runtime/recorder/endings.h"

#include <cstring>

// NOLINTBEGIN(readability-identifier-naming): the header gives programs these names
extern "C" {
uint3 __sv_threadIdx;
uint3 __sv_blockIdx;
dim3 __sv_blockDim;
dim3 __sv_gridDim;
alignas(1024) std::array<std::byte, strideview::runtime::mostSharedBytes +
                                        strideview::runtime::variablePadBytes> __sv_dynamic_shared;
}
// NOLINTEND(readability-identifier-naming)

namespace strideview::runtime {
namespace {

constexpr std::uint32_t accessesPerThread = 64;

/// What lasts from launch to launch.
struct Lasting {
    RaceDetector races;
    Scheduler scheduler{races};
    std::size_t launches = 0;
    std::size_t recordedAccesses = 0;

    /// A long run records fewer and fewer.
    [[nodiscard]] std::size_t mostRecorded() const {
        return recordedAccesses < 200'000 ? 8192 : recordedAccesses < 600'000 ? 1 : 0;
    }
};

Lasting& lasting() {
    static Lasting& kept = *new Lasting;
    return kept;
}

uint3 indexIn(const std::array<std::uint32_t, 3>& sizes, std::uint64_t number) {
    return {static_cast<unsigned>(number % sizes[0]),
            static_cast<unsigned>(number / sizes[0] % sizes[1]),
            static_cast<unsigned>(number / sizes[0] / sizes[1])};
}

} // namespace

std::vector<Site*>& numberedSites() {
    static auto& sites = *new std::vector<Site*>{nullptr};
    return sites;
}

KernelRun::KernelRun(Machine& owner, const LaunchShape& shape, StreamOrder::Work work,
                     std::vector<std::span<const std::byte>> parameters)
    : scheduler(lasting().scheduler),
      races(lasting().races),
      machine(owner),
      m_call(*machine.session.openCall),
      m_launch(*m_call.step().launch),
      m_findings(machine.session.findings),
      m_memory(machine.session.memory),
      m_shape(shape),
      m_work(work),
      m_parameters(std::move(parameters)),
      m_number(++lasting().launches),
      m_mostRecorded(lasting().mostRecorded()),
      m_recordsLeftByThread(shape.blockThreads()) {
    running = this;
    m_launch.accessesPerThread = accessesPerThread;
    for (std::size_t thread = 0; thread < shape.blockThreads(); ++thread) {
        m_threadIndices.push_back(indexIn(shape.block, thread));
    }
}

KernelRun::~KernelRun() {
    running = nullptr;
}

void KernelRun::prepareShared(const ProgramKernel& kernel) {
    const Address address = addressOf(__sv_dynamic_shared.data());
    const ProgramVariable unnamed{.address = nullptr,
                                  .symbol = "",
                                  .name = "the extern __shared__ array",
                                  .bytes = 0,
                                  .columns = 0,
                                  .elementBytes = 1,
                                  .letter = 0,
                                  .kind = VariableKind::DynamicShared};
    TrackedAllocation allocation =
        allocationOf(kernel.dynamicShared != nullptr ? *kernel.dynamicShared : unnamed, address);
    allocation.bytes = m_shape.sharedBytes;
    allocation.sizedByLaunch = true;
    allocation.padBytes = __sv_dynamic_shared.size() - allocation.bytes;
    allocation.shadow = allocateShadow(allocation.bytes + 1);
    if (TrackedAllocation* last = m_memory.near(address);
        last != nullptr && last->address == address) {
        last->record = {};
        m_memory.remove(*last);
    }
    m_memory.add(std::move(allocation));
}

void KernelRun::run(Scheduler::Thunk thunk, void* arguments, const ProgramKernel& kernel) {
    prepareShared(kernel);
    __sv_gridDim = {m_shape.grid[0], m_shape.grid[1], m_shape.grid[2]};
    __sv_blockDim = {m_shape.block[0], m_shape.block[1], m_shape.block[2]};
    races.beginLaunch();
    const auto threads = static_cast<std::uint32_t>(m_shape.blockThreads());
    const std::uint64_t blocks = m_shape.gridBlocks();
    for (std::uint64_t block = 0; block < blocks; ++block) {
        beginBlock(block);
        if (!scheduler.runBlock(threads, thunk, arguments, *this)) {
            break;
        }
    }
    conclude();
}

void KernelRun::beginBlock(std::uint64_t block) {
    if (machine.session.stopRequests > 0) {
        endInterrupted();
    }
    __sv_blockIdx = indexIn(m_shape.grid, block);
    m_firstThread = block * m_threadIndices.size();
    races.beginBlock();
    for (TrackedAllocation* shared : m_touchedShared) {
        std::memset(shared->shadow.get(), neverWritten, shared->bytes);
    }
    if (m_launch.recordedThreads + m_threadIndices.size() >= m_firstThread) {
        std::ranges::fill(m_recordsLeftByThread, 0);
    }
}

void KernelRun::threadRuns(std::uint32_t thread) {
    __sv_threadIdx = m_threadIndices[thread];
    races.setThread(thread);
    m_readCount = 0;
    m_recordsLeft = &m_recordsLeftByThread[thread];
    // Warps are recorded whole, from the first on, for as long as there is room.
    if (m_firstThread + thread == m_launch.recordedThreads &&
        m_launch.accesses.size() < m_mostRecorded &&
        m_launch.recordedThreads < 8 * m_mostRecorded) {
        const std::size_t lanes = std::min<std::size_t>(warpLanes, m_threadIndices.size() - thread);
        std::fill_n(m_recordsLeft, lanes, accessesPerThread);
        m_launch.recordedThreads += lanes;
    }
}

void KernelRun::barriersDiffer(std::uint32_t first, const Site& firstSite, std::uint32_t second,
                               const Site& secondSite) {
    std::array threads{m_firstThread + first, m_firstThread + second};
    std::array places{placeOf(firstSite), placeOf(secondSite)};
    // The one under a condition comes before the one that the others have skipped to.
    if (places[1] < places[0]) {
        std::swap(threads[0], threads[1]);
        std::swap(places[0], places[1]);
    }
    if (!m_findings.folds(FindingKind::BarrierDivergence, places[0])) {
        Report report = barrierDivergence({threadText(m_shape, threads[0]), places[0]},
                                          {threadText(m_shape, threads[1]), places[1]});
        report.threads = {threads[0], threads[1]};
        m_call.report(std::move(report));
    }
}

void KernelRun::fail(cudaError_t status) {
    machine.comingFault = status;
    machine.session.faulted = true;
    m_call.step().note = "A thread fails, which ends the whole kernel. The launch itself has "
                         "returned cudaSuccess; the next call that waits gets the error.";
    scheduler.abandon();
}

void KernelRun::learnColumns(const Site& site) {
    TrackedAllocation* allocation = site.allocation;
    if (allocation == nullptr || allocation->type == nullptr || allocation->record.id == noBlock ||
        allocation->kind == Storage::Shared || site.columns < 2 ||
        (site.bytes != allocation->elementBytes() && allocation->type->kind != TypeKind::Struct) ||
        allocation->bytes % saturatingMultiply(site.columns, allocation->elementBytes()) != 0) {
        return;
    }
    for (TrackedAllocation* side : {allocation, m_memory.liveAt(allocation->twin)}) {
        if (side != nullptr && side->live && side->columns == 0) {
            side->columns = site.columns;
            side->record.described = false;
            machine.session.steps.show(*side);
        }
    }
}

void KernelRun::conclude() {
    for (auto& [key, tally] : m_padding) {
        const TrackedAllocation& allocation = *key.second;
        if (!tally.onlyTails && tally.bytes < allocation.bytes / allocation.pitchBytes *
                                                  (allocation.pitchBytes - allocation.widthBytes)) {
            m_findings.add(tally.error, 0);
        }
    }
    for (auto& [site, report] : m_peeks) {
        if ((site->flags & sitePeeks) == 0) {
            m_call.report(std::move(report));
        }
    }
    // Where another thread wrote the bytes meanwhile, the race has taken the blame.
    for (const ShadowByte mark : m_used) {
        Suspicion* suspicion = m_findings.suspicion(mark);
        const TrackedAllocation* source =
            suspicion != nullptr ? m_memory.holding(suspicion->source) : nullptr;
        if (source == nullptr || !source->blamed) {
            m_findings.confirm(mark);
        }
    }
    for (Site* site : m_sites) {
        learnColumns(*site);
        site->allocation = nullptr;
        site->suspicion = 0;
        site->flags &= ~siteEnlisted;
    }
    for (TrackedAllocation* allocation : m_touched) {
        if (allocation->live && allocation->hostMayTouch()) {
            machine.pending.add(*allocation, {.work = m_work,
                                              .name = "the kernel " + m_call.step().label,
                                              .place = m_call.place(),
                                              .firstTick = races.launchTick(),
                                              .lastTick = races.tick()});
        }
    }
    if (!machine.printed.empty() && !machine.unseenOutput) {
        machine.unseenOutput = lostOutput(m_call.step().label);
        machine.unseenOutput->place = m_call.place();
    }
    if (races.exhausted()) {
        noteOnce("after four billion barriers and blocks, races were no longer checked");
    }
    lasting().recordedAccesses += m_launch.accesses.size();
}

} // namespace strideview::runtime

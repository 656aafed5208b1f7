// The part of KernelFindings that is about how threads work together: races, barriers and warps.

#include "core/runtime/executor/executor.h"
#include "core/runtime/executor/kernel_findings.h"

namespace strideview::runtime {
namespace {

/// Whether a thread that makes this load goes on to check the value with an atomic.
bool isRechecked(const SiteHistory& history, const Site& load) {
    const auto peek = history.peeks.find(&load);
    return peek != history.peeks.end() && peek->second;
}

} // namespace

bool KernelFindings::isExcused(const KernelAccess& access, const TrackedAllocation& allocation,
                               const Site& other, RaceKind kind) const {
    if (kind == RaceKind::BlockAtomic) {
        return ((access.site.flags | other.flags) & siteBlockScope) == 0;
    }
    if (kind != RaceKind::VolatileWrites || !allocation.stamps.reads) {
        return false;
    }
    // A word that some thread of the launch polls is a flag, which threads may set in turn.
    const Stamp read = reinterpret_cast<const Stamp*>(
        allocation.stamps.reads.get())[(access.address - allocation.address) / 4];
    return read.tick() >= m_executor.races.launchTick() &&
           (m_history.byStampNumber.at(read.site())->flags & siteDecides) != 0;
}

void KernelFindings::race(const KernelAccess& access, TrackedAllocation& allocation, Stamp earlier,
                          bool earlierWrites, RaceKind kind) {
    if (allocation.blame.byCall) {
        return;
    }
    const Site& other = *m_history.byStampNumber.at(earlier.site());
    if (isExcused(access, allocation, other, kind)) {
        return;
    }
    // The finding is at the read, which is the access that gets the wrong value.
    const Site& blamed = earlierWrites ? access.site : other;
    const Place place = placeOf(blamed);
    const Severity severity = isHarmful(kind) ? Severity::Error : Severity::Warning;
    if (kind == RaceKind::Peek
            ? isRechecked(m_history, blamed) || m_possiblePeeks.contains(blamed.number)
            : m_log.folds(FindingKind::Race, place, severity)) {
        allocation.blame.byError = allocation.blame.byError || isHarmful(kind);
        return;
    }
    const LaunchShape& shape = m_executor.plan().shape;
    const std::uint64_t otherThread =
        m_executor.races.blockOf(earlier) * shape.blockThreads() + earlier.thread();
    const RaceParty theirs{threadText(shape, otherThread), placeOf(other), earlierWrites,
                           earlier.mode() == AccessMode::Atomic};
    const RaceParty mine{threadText(shape, m_executor.gridThread()), placeOf(access.site),
                         access.writes(), access.kind == AccessKind::Atomic};
    const Site* barrier = m_executor.scheduler->lastBarrier();
    Report report = runtime::race(
        describe(access, &allocation), earlierWrites ? mine : theirs, earlierWrites ? theirs : mine,
        kind == RaceKind::Peek ? RaceKind::Harmful : kind,
        otherThread >= m_executor.firstGridThread(),
        barrier != nullptr ? m_session.sources.placeOf(barrier->file, barrier->line) : Place());
    report.place = place;
    report.threads = {otherThread};
    report = located(std::move(report), access, &allocation);
    if (kind == RaceKind::Peek) {
        m_possiblePeeks.try_emplace(blamed.number, &blamed, std::move(report));
    } else {
        m_call.report(std::move(report));
    }
}

void KernelFindings::barriersDiffer(std::uint64_t first, const Site& firstSite,
                                    std::uint64_t second, const Site& secondSite) {
    std::array threads{first, second};
    std::array places{placeOf(firstSite), placeOf(secondSite)};
    // The barrier under a condition comes before the one that the other threads have skipped to.
    if (places[1] < places[0]) {
        std::swap(threads[0], threads[1]);
        std::swap(places[0], places[1]);
    }
    if (!m_log.folds(FindingKind::BarrierDivergence, places[0])) {
        const LaunchShape& shape = m_executor.plan().shape;
        Report report = barrierDivergence({threadText(shape, threads[0]), places[0]},
                                          {threadText(shape, threads[1]), places[1]});
        report.threads = {threads[0], threads[1]};
        m_call.report(std::move(report));
    }
}

void KernelFindings::concludePeeks() {
    for (auto& [number, possible] : m_possiblePeeks) {
        auto& [load, report] = possible;
        if (!m_history.peeks.contains(load)) {
            m_call.report(std::move(report));
        } else if (!isRechecked(m_history, *load)) {
            m_call.report(readGuardsAtomic(std::move(report)));
        }
    }
}

void KernelFindings::raiseAt(Report report, Place place, std::vector<std::uint64_t> threads) {
    report.place = place;
    report.threads = std::move(threads);
    m_call.report(std::move(report));
}

void KernelFindings::raiseFor(FindingKind kind, const Site& site,
                              const std::function<Report(std::string_view)>& word) {
    if (const Place place = placeOf(site); !m_log.folds(kind, place)) {
        const std::uint64_t thread = m_executor.gridThread();
        raiseAt(word("T" + threadText(m_executor.plan().shape, thread).substr(1)), place, {thread});
    }
}

void KernelFindings::barrierSkipped(std::uint64_t waiting, const Site& site, std::uint64_t ended) {
    const Place place = placeOf(site);
    if (!m_log.folds(FindingKind::BarrierDivergence, place, Severity::Warning) &&
        !m_log.has(FindingKind::BarrierDivergence)) {
        const LaunchShape& shape = m_executor.plan().shape;
        raiseAt(
            runtime::barrierSkipped({threadText(shape, waiting), place}, threadText(shape, ended)),
            place, {waiting, ended});
    }
}

void KernelFindings::laneOutsideMask(std::uint64_t thread, const Site& site, std::uint32_t mask) {
    const LaunchShape& shape = m_executor.plan().shape;
    if (const Place place = placeOf(site); !m_log.folds(FindingKind::WarpMask, place)) {
        const auto lane = static_cast<std::uint32_t>(thread % shape.blockThreads() % warpLanes);
        raiseAt(runtime::laneOutsideMask(threadText(shape, thread), lane, mask), place, {thread});
    }
}

void KernelFindings::absentLaneUsed(const Site& shuffle) {
    const LaunchShape& shape = m_executor.plan().shape;
    if (const Place place = placeOf(shuffle);
        !m_log.folds(FindingKind::WarpMask, place, Severity::Warning)) {
        const std::uint64_t thread = m_executor.gridThread();
        const bool inShortWarp =
            m_executor.races.thread() / warpLanes == shape.blockThreads() / warpLanes;
        raiseAt(absentLane(threadText(shape, thread), inShortWarp ? shape.blockThreads() : 0),
                place, {thread});
    }
}

void KernelFindings::sharedAlias(const Site& load, const ProgramVariable& lost, const Site& store,
                                 const ProgramVariable& other) {
    // The finding is at the store that does the damage, however many lines suffer from it.
    if (const Place place = placeOf(store); !m_log.folds(FindingKind::SharedAlias, place)) {
        const std::uint64_t thread = m_executor.gridThread();
        raiseAt(runtime::sharedAlias(threadText(m_executor.plan().shape, thread), lost.name,
                                     other.name, placeOf(load)),
                place, {thread});
    }
}

} // namespace strideview::runtime

#include "core/runtime/executor/kernel_findings.h"

#include "core/runtime/executor/executor.h"
#include "core/runtime/simulator/program_variables.h"

#include <cstring>

namespace strideview::runtime {

KernelFindings::KernelFindings(Call& launch, Executor& executor, const SiteHistory& history,
                               AccessRecorder& recorder)
    : m_call(launch),
      m_session(launch.session()),
      m_log(m_session.findings),
      m_executor(executor),
      m_history(history),
      m_recorder(recorder) {}

Place KernelFindings::placeOf(const Site& site) const {
    const Place place = m_session.sources.placeOf(site.file, site.line);
    return place.file != nullptr ? place : CallStack(m_session.debug).place();
}

MemoryAccess KernelFindings::describe(const KernelAccess& access,
                                      TrackedAllocation* allocation) const {
    return {"T" + threadText(m_executor.plan().shape, m_executor.gridThread()).substr(1),
            true,
            access.writes(),
            access.address,
            access.bytes,
            allocation};
}

Report KernelFindings::located(Report report, const KernelAccess& access,
                               TrackedAllocation* allocation) {
    report.place = report.place.file != nullptr ? report.place : placeOf(access.site);
    report.threads.insert(report.threads.begin(), m_executor.gridThread());
    for (const Place& caller : CallStack(m_session.debug).callers()) {
        report.related.push_back(caller);
    }
    report.related.push_back(m_call.place());
    m_recorder.recordForFinding(m_executor.gridThread(), access, allocation);
    return report;
}

template <class Word>
void KernelFindings::raise(FindingKind kind, const KernelAccess& access,
                           TrackedAllocation* allocation, const Word& word) {
    if (!m_log.folds(kind, placeOf(access.site), allocation, access.address, access.bytes)) {
        m_call.report(located(word(describe(access, allocation)), access, allocation));
    }
}

void KernelFindings::fail(cudaError_t status) {
    m_failure = status;
    m_session.faulted = true;
    m_call.step().note = "A thread fails, which ends the whole kernel. The launch itself has "
                         "returned cudaSuccess; the next call that waits gets the error.";
    m_executor.giveUp();
}

TrackedAllocation* KernelFindings::sourceOf(Address pointer) const {
    for (const RecentRead& read : m_executor.lastReads()) {
        TrackedAllocation* source = m_session.memory.liveAt(read.address);
        if (source != nullptr && source->holds(read.address, sizeof pointer) &&
            std::memcmp(source->storage + (read.address - source->address), &pointer,
                        sizeof pointer) == 0) {
            return source;
        }
    }
    return nullptr;
}

void KernelFindings::blameShortCopy(TrackedAllocation& allocation, std::size_t offset) {
    if (m_log.suspicion(allocation.blame.shortCopy) != nullptr &&
        offset < allocation.blame.intendedBytes) {
        m_log.confirm(allocation.blame.shortCopy);
        allocation.blame.byError = allocation.blame.byCall = true;
    }
}

void KernelFindings::strayAccess(const KernelAccess& access, TrackedAllocation* allocation) {
    allocation = allocation != nullptr ? allocation : m_session.scope.allocationAt(access.address);
    m_executor.tellStray(access, allocation);
    if (allocation != nullptr ? !allocation->kernelMayTouch() : isMapped(access.address)) {
        TrackedAllocation* table = sourceOf(access.base);
        if (table == nullptr || !table->blame.byCall) {
            raise(FindingKind::DeviceTouchesHost, access, allocation,
                  [&](const MemoryAccess& made) { return deviceTouchesHost(made, table); });
        }
        fail(cudaErrorIllegalAddress);
    }
    if (allocation != nullptr && !allocation->live) {
        raise(FindingKind::UseAfterFree, access, allocation, useAfterFree);
        return;
    }
    if (allocation != nullptr) {
        blameShortCopy(*allocation, access.address - allocation->address);
    }
    if (allocation != nullptr ? !allocation->blame.byCall
                              : !m_log.anyError() && m_usedTaints.empty()) {
        raise(FindingKind::OutOfBounds, access, allocation, outOfBounds);
    }
    if (faultsOnGpu({.who = {}, .address = access.address, .allocation = allocation})) {
        fail(cudaErrorIllegalAddress);
    }
}

void KernelFindings::strayLocalAccess(const KernelAccess& access, const ProgramVariable& variable) {
    TrackedAllocation allocation = allocationOf(variable, access.base);
    raise(FindingKind::OutOfBounds, access, &allocation, outOfBounds);
}

void KernelFindings::misalignedAccess(const KernelAccess& access, TrackedAllocation& allocation) {
    raise(FindingKind::Misaligned, access, &allocation,
          [&](const MemoryAccess& made) { return misaligned(made, access.site.alignment); });
    fail(cudaErrorMisalignedAddress);
}

void KernelFindings::accessInPadding(const KernelAccess& access, TrackedAllocation& allocation) {
    const std::size_t offset = access.address - allocation.address;
    const std::size_t column = offset % allocation.rows.pitchBytes;
    blameShortCopy(allocation, column);
    if (!allocation.blame.byCall) {
        // It is a warning until the launch's end shows whether it was harmless.
        const Place place = placeOf(access.site);
        auto tally = m_padding.find({place, &allocation});
        if (tally == m_padding.end()) {
            const MemoryAccess made = describe(access, &allocation);
            PaddingTally first{located(paddingAccess(made, false), access, &allocation)};
            tally = m_padding.emplace(std::pair(place, &allocation), std::move(first)).first;
            m_call.report(located(paddingAccess(made, true), access, &allocation));
        } else {
            m_log.folds(FindingKind::PaddingAccess, place, Severity::Warning);
        }
        tally->second.bytes += column + access.bytes - std::max(column, allocation.rows.widthBytes);
        tally->second.onlyTails = tally->second.onlyTails && column < allocation.rows.widthBytes;
    }
    if (access.writes()) {
        allocation.setShadow(offset, access.bytes, written);
        m_session.memory.noteWrite(allocation, offset, access.bytes);
    }
}

void KernelFindings::race(const KernelAccess& access, TrackedAllocation& allocation, Stamp earlier,
                          bool earlierWrites, RaceKind kind) {
    if (allocation.blame.byCall) {
        return;
    }
    // The finding is at the read, which is the access that gets the wrong value.
    const Site& other = *m_history.byStampNumber.at(earlier.site());
    const Site& blamed = earlierWrites ? access.site : other;
    const Place place = placeOf(blamed);
    const Severity severity = kind == RaceKind::Harmful ? Severity::Error : Severity::Warning;
    if (kind == RaceKind::Peek
            ? m_history.peeks.contains(&blamed) || m_possiblePeeks.contains(blamed.number)
            : m_log.folds(FindingKind::Race, place, severity)) {
        allocation.blame.byError = allocation.blame.byError || kind == RaceKind::Harmful;
        return;
    }
    const LaunchShape& shape = m_executor.plan().shape;
    const std::uint64_t otherThread =
        m_executor.races.blockOf(earlier) * shape.blockThreads() + earlier.thread();
    const RaceParty theirs{threadText(shape, otherThread), placeOf(other), earlierWrites};
    const RaceParty mine{threadText(shape, m_executor.gridThread()), placeOf(access.site),
                         access.writes()};
    Report report = runtime::race(describe(access, &allocation), earlierWrites ? mine : theirs,
                                  earlierWrites ? theirs : mine,
                                  kind == RaceKind::Peek ? RaceKind::Harmful : kind,
                                  otherThread >= m_executor.firstGridThread());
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

ShadowByte KernelFindings::taintOf(const KernelAccess& access, TrackedAllocation& allocation) {
    const std::span<const ShadowByte> shadow(
        allocation.shadow.at(access.address - allocation.address), access.bytes);
    if (std::ranges::find(shadow, written) != shadow.end() || allocation.blame.byError) {
        return 0;
    }
    if (shadow.front() != neverWritten) {
        return shadow.front();
    }
    ShadowByte& taint = m_siteTaints[&access.site];
    if (taint == 0) {
        taint = m_log.suspect(
            located(neverWrittenRead(describe(access, &allocation)), access, &allocation));
        if (Suspicion* suspicion = m_log.suspicion(taint)) {
            suspicion->source = allocation.address;
        }
    }
    return taint;
}

ShadowByte KernelFindings::shadowFor(std::uint64_t taint, const TrackedAllocation& allocation) {
    const auto shadow = static_cast<ShadowByte>(taint);
    Suspicion* suspicion = m_log.suspicion(shadow);
    if (suspicion == nullptr) {
        return written;
    }
    suspicion->computed = suspicion->computed || (taint & taintComputed) != 0;
    if (allocation.kind != Storage::Shared && suspicion->computed) {
        use(shadow);
        return written;
    }
    return shadow;
}

void KernelFindings::use(ShadowByte taint) {
    Suspicion* suspicion = m_log.suspicion(taint);
    if (suspicion != nullptr && std::ranges::find(m_usedTaints, taint) == m_usedTaints.end()) {
        m_log.illustrate(*suspicion);
        m_usedTaints.push_back(taint);
    }
}

void KernelFindings::conclude() {
    for (auto& [key, tally] : m_padding) {
        // Sweeping all the padding, or only spilling into it at the ends of rows, does no harm.
        const TrackedAllocation& allocation = *key.second;
        const std::size_t paddingBytes = allocation.bytes / allocation.rows.pitchBytes *
                                         (allocation.rows.pitchBytes - allocation.rows.widthBytes);
        if (!tally.onlyTails && tally.bytes < paddingBytes) {
            m_log.add(tally.error, 0);
        }
    }
    for (auto& [number, possible] : m_possiblePeeks) {
        if (!m_history.peeks.contains(possible.first)) {
            m_call.report(std::move(possible.second));
        }
    }
    // Where another thread wrote the bytes meanwhile, the race has taken the blame.
    for (const ShadowByte taint : m_usedTaints) {
        Suspicion* suspicion = m_log.suspicion(taint);
        const TrackedAllocation* source =
            suspicion != nullptr ? m_session.memory.holding(suspicion->source) : nullptr;
        if (source == nullptr || !source->blame.byError) {
            m_log.confirm(taint);
        }
    }
}

} // namespace strideview::runtime

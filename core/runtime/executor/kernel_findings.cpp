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
    const Place caller = place.file != nullptr ? place : CallStack(m_session.debug).place();
    // A kernel of Thrust's has no line of the user's but that of its launch.
    return caller.file != nullptr ? caller : m_call.place();
}

MemoryAccess KernelFindings::describe(const KernelAccess& access,
                                      TrackedAllocation* allocation) const {
    return {"T" + threadText(m_executor.plan().shape, m_executor.gridThread()).substr(1),
            true,
            access.writes(),
            access.address,
            access.bytes,
            allocation,
            m_executor.gridThread(),
            saturatingMultiply(m_executor.plan().shape.gridBlocks(),
                               m_executor.plan().shape.blockThreads())};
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

bool KernelFindings::isAllocatedByCount(const TrackedAllocation& allocation) const {
    const LaunchShape& shape = m_executor.plan().shape;
    const bool counts =
        allocation.bytes ==
            shape.blockThreads() * (allocation.sizedByLaunch ? 1 : shape.gridBlocks()) ||
        std::ranges::count(m_call.step().arguments, std::to_string(allocation.bytes),
                           &Argument::value) != 0;
    if (!counts || allocation.elementBytes() == 1) {
        return false;
    }
    if (allocation.sizedByLaunch) {
        return m_session.sources.statementAt(m_call.place()).find("sizeof") ==
               std::string_view::npos;
    }
    // A size with sizeof in it, or one such as n * 4, is in bytes.
    return std::ranges::any_of(
        std::array{"cudaMalloc", "cudaMallocManaged", "cudaMallocHost"}, [&](const char* function) {
            const std::string& size =
                m_session.callText.argumentAt(allocation.lines.made, function, 1);
            return !size.empty() && size.find("sizeof") == std::string::npos &&
                   !size.ends_with("*" + std::to_string(allocation.elementBytes()));
        });
}

void KernelFindings::raiseOutOfBounds(const KernelAccess& access, TrackedAllocation* allocation) {
    // Other lines of a launch that leave an allocation on the same side have the same cause.
    if (allocation != nullptr) {
        const auto [first, isNew] =
            m_firstOverruns.try_emplace({allocation, access.address < allocation->address});
        if (isNew) {
            first->second = placeOf(access.site);
        } else if (m_log.folds(FindingKind::OutOfBounds, first->second, allocation, access.address,
                               access.bytes)) {
            return;
        }
    }
    raise(FindingKind::OutOfBounds, access, allocation, [&](MemoryAccess made) {
        made.allocatedByCount = allocation != nullptr && isAllocatedByCount(*allocation);
        return !m_history.overflows.empty() && isFarAstray(made)
                   ? outOfBoundsAfterOverflow(made, placeOf(*m_history.overflows.back()))
                   : outOfBounds(made);
    });
}

void KernelFindings::strayAccess(const KernelAccess& access, TrackedAllocation* allocation) {
    allocation = allocation != nullptr ? allocation : m_session.scope.allocationAt(access.address);
    m_executor.tellStray(access, allocation);
    if (allocation != nullptr ? !allocation->kernelMayTouch() : isMapped(access.address)) {
        TrackedAllocation* table = sourceOf(access.base);
        if (table == nullptr || !table->blame.byCall) {
            raise(FindingKind::DeviceTouchesHost, access, allocation,
                  [&](const MemoryAccess& made) {
                      return (access.site.flags & siteVirtualCall) != 0
                                 ? virtualCallOnHostObject(made, table)
                                 : deviceTouchesHost(made, table);
                  });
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
    // A GPU does not notice a small miss, but it does notice this.
    if (allocation != nullptr && !allocation->blame.byCall &&
        (access.address & (access.site.alignment - 1)) != 0) {
        misalignedAccess(access, *allocation);
    }
    if (allocation != nullptr ? !allocation->blame.byCall
                              : !m_log.anyError() && m_usedTaints.empty()) {
        raiseOutOfBounds(access, allocation);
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

bool KernelFindings::markResults(ShadowByte mark) {
    bool any = false;
    for (OpenAllocation& open : m_executor.checker().allocations().all()) {
        if (open.allocation == nullptr || !open.global() || open.written.end == 0) {
            continue;
        }
        TrackedAllocation& allocation = *open.allocation;
        allocation.keepShadow();
        for (std::size_t offset = open.written.begin; offset < open.written.end; ++offset) {
            // Without race stamps, all between the first and the last written byte is marked.
            if ((m_executor.boundsOnly() || open.writeStamps == nullptr ||
                 open.writeStamps[offset / 4].tick() >= m_executor.races.launchTick()) &&
                *allocation.shadow.at(offset) == written) {
                *allocation.shadow.at(offset) = mark;
            }
        }
        any = allocation.blame.holdsSuspectResults = true;
    }
    return any;
}

void KernelFindings::conclude(bool mayPostpone) {
    for (auto& [key, tally] : m_padding) {
        // Sweeping all the padding, or only spilling into it at the ends of rows, does no harm.
        const TrackedAllocation& allocation = *key.second;
        const std::size_t paddingBytes = allocation.bytes / allocation.rows.pitchBytes *
                                         (allocation.rows.pitchBytes - allocation.rows.widthBytes);
        if (!tally.onlyTails && tally.bytes < paddingBytes) {
            m_log.add(tally.error, 0);
        }
    }
    concludePeeks();
    std::vector<ShadowByte> postponed;
    for (const ShadowByte taint : m_usedTaints) {
        Suspicion* suspicion = m_log.suspicion(taint);
        const TrackedAllocation* source =
            suspicion != nullptr ? m_session.memory.holding(suspicion->source) : nullptr;
        if (source == nullptr || (!source->blame.byError && source->kind == Storage::Shared)) {
            m_log.confirm(taint);
        } else if (!source->blame.byError) {
            // Where another thread wrote the bytes meanwhile, the race has taken the blame.
            postponed.push_back(taint);
        }
    }
    // Confirming one suspicion may have settled others.
    std::erase_if(postponed,
                  [this](ShadowByte taint) { return m_log.suspicion(taint) == nullptr; });
    if (!postponed.empty() && mayPostpone && markResults(postponed.front())) {
        m_log.postpone(postponed);
        return;
    }
    for (const ShadowByte taint : postponed) {
        m_log.confirm(taint);
    }
}

} // namespace strideview::runtime

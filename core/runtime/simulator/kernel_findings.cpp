// A closer look at a kernel's access: finding its allocation, and the findings that it may raise.

#include "core/runtime/simulator/kernel_run.h"

#include <cstring>

namespace strideview::runtime {
namespace {

alignas(64) std::array<std::byte, KernelRun::standInBytes> standInStorage;

/// Reads give zeros, and writes harm nothing.
std::byte* scratchBytes() {
    standInStorage = {};
    return standInStorage.data();
}

} // namespace

bool KernelRun::isStandIn(const std::byte* bytes) {
    return bytes == standInStorage.data();
}

Place KernelRun::placeOf(const Site& site) {
    const Place place = machine.session.sources.placeOf(site.file, site.line);
    return place.file != nullptr ? place : CallStack(machine.session.debug).place();
}

MemoryAccess KernelRun::touchOf(const KernelAccess& access, TrackedAllocation* allocation) const {
    return {"T" + threadText(m_shape, threadNumber()).substr(1),
            true,
            access.writes(),
            access.address,
            access.bytes,
            allocation};
}

Report KernelRun::located(Report report, const KernelAccess& access,
                          TrackedAllocation* allocation) {
    report.place = report.place.file != nullptr ? report.place : placeOf(access.site);
    report.threads.insert(report.threads.begin(), threadNumber());
    for (const Place& caller : CallStack(machine.session.debug).callers()) {
        report.related.push_back(caller);
    }
    report.related.push_back(m_call.place());

    const bool recorded = !m_launch.accesses.empty() &&
                          m_launch.accesses.back().thread == threadNumber() &&
                          m_launch.accesses.back().instruction == access.site.number;
    if (!recorded) {
        std::uint32_t one = 1;
        std::uint32_t* left = std::exchange(m_recordsLeft, &one);
        record(access, allocation);
        m_recordsLeft = left;
    }
    return report;
}

void KernelRun::record(const KernelAccess& access, TrackedAllocation* allocation) {
    const bool transient =
        allocation != nullptr && allocation->side == Side::Device &&
        (allocation->kind == Storage::Shared || allocation->kind == Storage::Stack);
    if (transient || (allocation != nullptr && allocation->constant)) {
        return;
    }
    --*m_recordsLeft;
    const BlockId id = allocation != nullptr ? machine.session.steps.show(*allocation) : noBlock;
    const Place place = machine.session.sources.placeOf(access.site.file, access.site.line);
    m_launch.accesses.push_back({threadNumber(), access.kind, id,
                                 id != noBlock ? allocation->offsetOf(access.address)
                                               : static_cast<std::int64_t>(access.address),
                                 static_cast<std::uint32_t>(access.bytes), access.site.number,
                                 place.file == m_call.place().file ? place.line : 0});
}

void KernelRun::enlist(Site& site) {
    constexpr std::size_t mostNumbers = 0xffff; // what a stamp has room for
    if (site.number == 0) {
        std::vector<Site*>& sites = numberedSites();
        if (sites.size() <= mostNumbers) {
            sites.push_back(&site);
        }
        site.number = static_cast<std::uint32_t>(sites.size() - 1);
    }
    if ((site.flags & siteEnlisted) == 0) {
        site.flags |= siteEnlisted;
        m_sites.push_back(&site);
    }
}

void KernelRun::touch(TrackedAllocation& allocation) {
    if (std::exchange(allocation.lastLaunch, m_number) == m_number) {
        return;
    }
    if (allocation.kind == Storage::Shared) {
        std::memset(allocation.shadow.get(), neverWritten, allocation.bytes);
        m_touchedShared.push_back(&allocation);
    } else if (!allocation.constant) {
        m_touched.push_back(&allocation);
        if (allocation.maker != Maker::Kernel) {
            machine.session.steps.show(allocation);
        }
    }
}

Target KernelRun::resolve(const KernelAccess& access) {
    for (const std::span<const std::byte>& parameter : m_parameters) {
        if (access.address - addressOf(parameter.data()) < parameter.size()) {
            return {std::bit_cast<std::byte*>(access.address), nullptr};
        }
    }
    enlist(access.site);
    TrackedAllocation* allocation = m_memory.meantBy(access.address, access.base);
    if (allocation == nullptr || !allocation->openToKernel ||
        !allocation->holds(access.address, access.bytes)) {
        return stray(access, allocation);
    }
    touch(*allocation);
    if (*m_recordsLeft > 0) {
        record(access, allocation);
    }
    const std::size_t offset = access.address - allocation->address;
    if (access.address % access.site.alignment != 0) {
        raise(FindingKind::Misaligned, access, allocation,
              [&](const MemoryAccess& touch) { return misaligned(touch, access.site.alignment); });
        fail(cudaErrorMisalignedAddress);
    }
    if (allocation->padded() &&
        offset % allocation->pitchBytes + access.bytes > allocation->widthBytes) {
        return inPadding(access, *allocation);
    }
    access.site.allocation = allocation;
    return {allocation->storage + offset, allocation};
}

TrackedAllocation* KernelRun::sourceOf(Address pointer) const {
    for (const Read& read : lastReads()) {
        TrackedAllocation* source = m_memory.liveAt(read.address);
        if (source != nullptr && source->holds(read.address, sizeof pointer) &&
            std::memcmp(source->storage + (read.address - source->address), &pointer,
                        sizeof pointer) == 0) {
            return source;
        }
    }
    return nullptr;
}

Target KernelRun::stray(const KernelAccess& access, TrackedAllocation* allocation) {
    allocation =
        allocation != nullptr ? allocation : machine.session.scope.allocationAt(access.address);
    if (*m_recordsLeft > 0) {
        record(access, allocation);
    }
    if (allocation != nullptr ? !allocation->kernelMayTouch() : isMapped(access.address)) {
        TrackedAllocation* table = sourceOf(access.base);
        if (table == nullptr || !table->blamedAtCall) {
            raise(FindingKind::DeviceTouchesHost, access, allocation,
                  [&](const MemoryAccess& touch) { return deviceTouchesHost(touch, table); });
        }
        fail(cudaErrorIllegalAddress);
    }
    if (allocation != nullptr && !allocation->live) {
        raise(FindingKind::UseAfterFree, access, allocation, useAfterFree);
        return {scratchBytes(), nullptr};
    }
    if (allocation != nullptr && m_findings.suspicion(allocation->shortCopy) != nullptr &&
        access.address - allocation->address < allocation->intendedBytes) {
        m_findings.confirm(allocation->shortCopy);
        allocation->blamed = allocation->blamedAtCall = true;
    }
    if (allocation != nullptr ? !allocation->blamedAtCall
                              : !m_findings.anyError() && m_used.empty()) {
        raise(FindingKind::OutOfBounds, access, allocation, outOfBounds);
    }
    if (faultsOnGpu({.who = {}, .address = access.address, .allocation = allocation})) {
        fail(cudaErrorIllegalAddress);
    }
    return {scratchBytes(), nullptr};
}

Target KernelRun::inPadding(const KernelAccess& access, TrackedAllocation& allocation) {
    const std::size_t offset = access.address - allocation.address;
    const std::size_t column = offset % allocation.pitchBytes;
    if (m_findings.suspicion(allocation.shortCopy) != nullptr &&
        column < allocation.intendedBytes) {
        m_findings.confirm(allocation.shortCopy);
        allocation.blamed = allocation.blamedAtCall = true;
    }
    if (!allocation.blamedAtCall) {
        // It is a warning until the launch's end shows whether it was harmless.
        const Place place = placeOf(access.site);
        auto tally = m_padding.find({place, &allocation});
        if (tally == m_padding.end()) {
            const MemoryAccess touch = touchOf(access, &allocation);
            tally = m_padding
                        .emplace(
                            std::pair(place, &allocation),
                            PaddingTally{located(paddingAccess(touch, false), access, &allocation)})
                        .first;
            m_call.report(located(paddingAccess(touch, true), access, &allocation));
        } else {
            m_findings.folds(FindingKind::PaddingAccess, place, Severity::Warning);
        }
        tally->second.bytes += column + access.bytes - std::max(column, allocation.widthBytes);
        tally->second.onlyTails = tally->second.onlyTails && column < allocation.widthBytes;
    }
    if (access.writes()) {
        allocation.setShadow(offset, access.bytes, written);
        m_memory.noteWrite(allocation, offset, access.bytes);
    }
    return {allocation.storage + offset, nullptr};
}

std::byte* KernelRun::strayLocal(const KernelAccess& access, const ProgramVariable& variable) {
    TrackedAllocation allocation = allocationOf(variable, access.base);
    enlist(access.site);
    raise(FindingKind::OutOfBounds, access, &allocation, outOfBounds);
    return scratchBytes();
}

void KernelRun::conflict(const KernelAccess& access, TrackedAllocation& allocation, Stamp earlier,
                         bool earlierWrites, Stamp now) {
    const std::optional<RaceKind> kind =
        races.classify(earlier, earlierWrites, now, access.writes());
    if (!kind || allocation.blamedAtCall) {
        return;
    }
    // The finding is at the read, which is the access that gets the wrong value.
    const Site& other = *numberedSites()[earlier.site()];
    const Site& blamed = earlierWrites ? access.site : other;
    const Place place = placeOf(blamed);
    const Severity severity = *kind == RaceKind::Harmful ? Severity::Error : Severity::Warning;
    if (*kind == RaceKind::Peek ? (blamed.flags & sitePeeks) != 0 || m_peeks.contains(&blamed)
                                : m_findings.folds(FindingKind::Race, place, severity)) {
        allocation.blamed = allocation.blamed || *kind == RaceKind::Harmful;
        return;
    }
    const std::uint64_t otherThread =
        races.blockOf(earlier) * m_shape.blockThreads() + earlier.thread();
    const RaceParty theirs{threadText(m_shape, otherThread), placeOf(other), earlierWrites};
    const RaceParty mine{threadText(m_shape, threadNumber()), placeOf(access.site),
                         access.writes()};
    Report report = race(
        touchOf(access, &allocation), earlierWrites ? mine : theirs, earlierWrites ? theirs : mine,
        *kind == RaceKind::Peek ? RaceKind::Harmful : *kind, otherThread >= m_firstThread);
    report.place = place;
    report.threads = {otherThread};
    report = located(std::move(report), access, &allocation);
    if (*kind == RaceKind::Peek) {
        m_peeks.emplace(&blamed, std::move(report));
    } else {
        m_call.report(std::move(report));
    }
}

void KernelRun::notePeeks(Address address) {
    for (const Read& read : lastReads()) {
        read.site->flags |= read.address == address ? sitePeeks : 0;
    }
}

ShadowByte KernelRun::taintOf(const KernelAccess& access, TrackedAllocation& allocation) {
    const std::span<const ShadowByte> shadow(
        allocation.shadowAt(access.address - allocation.address), access.bytes);
    if (std::ranges::find(shadow, written) != shadow.end() || allocation.blamed) {
        return 0;
    }
    if (shadow.front() != neverWritten) {
        return shadow.front();
    }
    if (access.site.suspicion == 0) {
        access.site.suspicion = m_findings.suspect(
            located(neverWrittenRead(touchOf(access, &allocation)), access, &allocation));
        if (Suspicion* suspicion =
                m_findings.suspicion(static_cast<ShadowByte>(access.site.suspicion))) {
            suspicion->source = allocation.address;
        }
    }
    return static_cast<ShadowByte>(access.site.suspicion);
}

ShadowByte KernelRun::markFor(std::uint64_t taint, const TrackedAllocation& allocation) {
    const auto mark = static_cast<ShadowByte>(taint);
    Suspicion* suspicion = m_findings.suspicion(mark);
    if (suspicion == nullptr) {
        return written;
    }
    suspicion->computed = suspicion->computed || (taint & taintComputed) != 0;
    if (allocation.kind != Storage::Shared && suspicion->computed) {
        use(mark);
        return written;
    }
    return mark;
}

void KernelRun::use(ShadowByte mark) {
    Suspicion* suspicion = m_findings.suspicion(mark);
    if (suspicion != nullptr && std::ranges::find(m_used, mark) == m_used.end()) {
        m_findings.illustrate(*suspicion);
        m_used.push_back(mark);
    }
}

} // namespace strideview::runtime

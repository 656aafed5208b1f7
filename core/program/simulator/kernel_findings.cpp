// A closer look at a kernel's access: finding its block, and the findings that it may raise.

#include "core/program/simulator/kernel_run.h"

#include <cstring>

namespace strideview {
namespace {

alignas(64) std::array<std::byte, KernelRun::standInBytes> standInStorage;

/// Reads give zeros, and writes harm nothing.
std::byte* standIn() {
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

Touch KernelRun::touchOf(const KernelAccess& access, MemoryBlock* block) const {
    return {"T" + threadText(m_shape, threadNumber()).substr(1),
            true,
            access.writes(),
            access.address,
            access.bytes,
            block};
}

Report KernelRun::located(Report report, const KernelAccess& access, MemoryBlock* block) {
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
        record(access, block);
        m_recordsLeft = left;
    }
    return report;
}

void KernelRun::record(const KernelAccess& access, MemoryBlock* block) {
    const bool transient = block != nullptr && block->side == Side::Device &&
                           (block->kind == Storage::Shared || block->kind == Storage::Stack);
    if (transient || (block != nullptr && block->constant)) {
        return;
    }
    --*m_recordsLeft;
    const BlockId id = block != nullptr ? machine.session.steps.show(*block) : noBlock;
    const Place place = machine.session.sources.placeOf(access.site.file, access.site.line);
    m_launch.accesses.push_back({threadNumber(), access.kind, id,
                                 id != noBlock ? block->offsetOf(access.address)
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

void KernelRun::touch(MemoryBlock& block) {
    if (std::exchange(block.lastLaunch, m_number) == m_number) {
        return;
    }
    if (block.kind == Storage::Shared) {
        std::memset(block.marks.get(), neverWritten, block.bytes);
        m_touchedShared.push_back(&block);
    } else if (!block.constant) {
        m_touched.push_back(&block);
        if (block.maker != Maker::Kernel) {
            machine.session.steps.show(block);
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
    MemoryBlock* block = m_memory.meantBy(access.address, access.base);
    if (block == nullptr || !block->openToKernel || !block->holds(access.address, access.bytes)) {
        return stray(access, block);
    }
    touch(*block);
    if (*m_recordsLeft > 0) {
        record(access, block);
    }
    const std::size_t offset = access.address - block->address;
    if (access.address % access.site.alignment != 0) {
        raise(FindingKind::Misaligned, access, block,
              [&](const Touch& touch) { return misaligned(touch, access.site.alignment); });
        fail(cudaErrorMisalignedAddress);
    }
    if (block->padded() && offset % block->pitchBytes + access.bytes > block->widthBytes) {
        return inPadding(access, *block);
    }
    access.site.block = block;
    return {block->storage + offset, block};
}

MemoryBlock* KernelRun::sourceOf(Address pointer) const {
    for (const Read& read : lastReads()) {
        MemoryBlock* source = m_memory.liveAt(read.address);
        if (source != nullptr && source->holds(read.address, sizeof pointer) &&
            std::memcmp(source->storage + (read.address - source->address), &pointer,
                        sizeof pointer) == 0) {
            return source;
        }
    }
    return nullptr;
}

Target KernelRun::stray(const KernelAccess& access, MemoryBlock* block) {
    block = block != nullptr ? block : machine.session.scope.blockAt(access.address);
    if (*m_recordsLeft > 0) {
        record(access, block);
    }
    if (block != nullptr ? !block->kernelMayTouch() : isMapped(access.address)) {
        MemoryBlock* table = sourceOf(access.base);
        if (table == nullptr || !table->blamedAtCall) {
            raise(FindingKind::DeviceTouchesHost, access, block,
                  [&](const Touch& touch) { return deviceTouchesHost(touch, table); });
        }
        fail(cudaErrorIllegalAddress);
    }
    if (block != nullptr && !block->live) {
        raise(FindingKind::UseAfterFree, access, block, useAfterFree);
        return {standIn(), nullptr};
    }
    if (block != nullptr && m_findings.suspicion(block->shortCopy) != nullptr &&
        access.address - block->address < block->intendedBytes) {
        m_findings.confirm(block->shortCopy);
        block->blamed = block->blamedAtCall = true;
    }
    if (block != nullptr ? !block->blamedAtCall : !m_findings.anyError() && m_used.empty()) {
        raise(FindingKind::OutOfBounds, access, block, outOfBounds);
    }
    if (faultsOnGpu({.who = {}, .address = access.address, .block = block})) {
        fail(cudaErrorIllegalAddress);
    }
    return {standIn(), nullptr};
}

Target KernelRun::inPadding(const KernelAccess& access, MemoryBlock& block) {
    const std::size_t offset = access.address - block.address;
    const std::size_t column = offset % block.pitchBytes;
    if (m_findings.suspicion(block.shortCopy) != nullptr && column < block.intendedBytes) {
        m_findings.confirm(block.shortCopy);
        block.blamed = block.blamedAtCall = true;
    }
    if (!block.blamedAtCall) {
        // It is a warning until the launch's end shows whether it was harmless.
        const Place place = placeOf(access.site);
        auto tally = m_padding.find({place, &block});
        if (tally == m_padding.end()) {
            const Touch touch = touchOf(access, &block);
            tally = m_padding
                        .emplace(std::pair(place, &block),
                                 PaddingTally{located(paddingAccess(touch, false), access, &block)})
                        .first;
            m_call.report(located(paddingAccess(touch, true), access, &block));
        } else {
            m_findings.folds(FindingKind::PaddingAccess, place, Severity::Warning);
        }
        tally->second.bytes += column + access.bytes - std::max(column, block.widthBytes);
        tally->second.onlyTails = tally->second.onlyTails && column < block.widthBytes;
    }
    if (access.writes()) {
        block.setMarks(offset, access.bytes, written);
        m_memory.noteWrite(block, offset, access.bytes);
    }
    return {block.storage + offset, nullptr};
}

std::byte* KernelRun::strayLocal(const KernelAccess& access, const ProgramVariable& variable) {
    MemoryBlock block = blockOf(variable, access.base);
    enlist(access.site);
    raise(FindingKind::OutOfBounds, access, &block, outOfBounds);
    return standIn();
}

void KernelRun::conflict(const KernelAccess& access, MemoryBlock& block, Stamp earlier,
                         bool earlierWrites, Stamp now) {
    const std::optional<RaceKind> kind =
        races.classify(earlier, earlierWrites, now, access.writes());
    if (!kind || block.blamedAtCall) {
        return;
    }
    // The finding is at the read, which is the access that gets the wrong value.
    const Site& other = *numberedSites()[earlier.site()];
    const Site& blamed = earlierWrites ? access.site : other;
    const Place place = placeOf(blamed);
    const Severity severity = *kind == RaceKind::Harmful ? Severity::Error : Severity::Warning;
    if (*kind == RaceKind::Peek ? (blamed.flags & sitePeeks) != 0 || m_peeks.contains(&blamed)
                                : m_findings.folds(FindingKind::Race, place, severity)) {
        block.blamed = block.blamed || *kind == RaceKind::Harmful;
        return;
    }
    const std::uint64_t otherThread =
        races.blockOf(earlier) * m_shape.blockThreads() + earlier.thread();
    const RaceParty theirs{threadText(m_shape, otherThread), placeOf(other), earlierWrites};
    const RaceParty mine{threadText(m_shape, threadNumber()), placeOf(access.site),
                         access.writes()};
    Report report =
        race(touchOf(access, &block), earlierWrites ? mine : theirs, earlierWrites ? theirs : mine,
             *kind == RaceKind::Peek ? RaceKind::Harmful : *kind, otherThread >= m_firstThread);
    report.place = place;
    report.threads = {otherThread};
    report = located(std::move(report), access, &block);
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

Mark KernelRun::taintOf(const KernelAccess& access, MemoryBlock& block) {
    const std::span<const Mark> marks(block.markAt(access.address - block.address), access.bytes);
    if (std::ranges::find(marks, written) != marks.end() || block.blamed) {
        return 0;
    }
    if (marks.front() != neverWritten) {
        return marks.front();
    }
    if (access.site.suspicion == 0) {
        access.site.suspicion =
            m_findings.suspect(located(neverWrittenRead(touchOf(access, &block)), access, &block));
        if (Suspicion* suspicion = m_findings.suspicion(static_cast<Mark>(access.site.suspicion))) {
            suspicion->source = block.address;
        }
    }
    return static_cast<Mark>(access.site.suspicion);
}

Mark KernelRun::markFor(std::uint64_t taint, const MemoryBlock& block) {
    const auto mark = static_cast<Mark>(taint);
    Suspicion* suspicion = m_findings.suspicion(mark);
    if (suspicion == nullptr) {
        return written;
    }
    suspicion->computed = suspicion->computed || (taint & taintComputed) != 0;
    if (block.kind != Storage::Shared && suspicion->computed) {
        use(mark);
        return written;
    }
    return mark;
}

void KernelRun::use(Mark mark) {
    Suspicion* suspicion = m_findings.suspicion(mark);
    if (suspicion != nullptr && std::ranges::find(m_used, mark) == m_used.end()) {
        m_findings.illustrate(*suspicion);
        m_used.push_back(mark);
    }
}

} // namespace strideview

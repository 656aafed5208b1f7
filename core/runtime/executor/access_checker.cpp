#include "core/runtime/executor/access_checker.h"

#include "core/runtime/executor/executor.h"
#include "core/runtime/executor/kernel_findings.h"
#include "core/runtime/executor/speculative_memory.h"
#include "core/runtime/executor/window_checks.h"
#include "core/runtime/replay/launch_keeper.h"

#include <cstring>

namespace strideview::runtime {
namespace {

/// Calls `visit` with the number of each four-byte word of an access, and a mask of its bytes
/// there.
template <class Visit>
[[gnu::always_inline]] inline void forEachWord(std::size_t offset, std::size_t bytes,
                                               const Visit& visit) {
    if ((offset | bytes) % 4 == 0) [[likely]] {
        for (std::size_t word = offset / 4; word < (offset + bytes) / 4; ++word) {
            visit(word, 0xfU);
        }
        return;
    }
    for (const std::size_t end = offset + bytes; offset < end; offset = (offset | 3) + 1) {
        const std::size_t count = std::min(end, (offset | 3) + 1) - offset;
        visit(offset / 4, ((1U << count) - 1) << offset % 4);
    }
}

bool startsWritten(const OpenAllocation& open, Address address) {
    return open.loadShadow == nullptr || open.loadShadow[address - open.address] == written;
}

bool sameBytes(const void* first, const void* second, std::size_t count) {
    return count == 4 ? std::memcmp(first, second, 4) == 0 : std::memcmp(first, second, count) == 0;
}

/// Tells the detector of an atomic or volatile access.
void signalWith(RaceDetector& races, const KernelAccess& access) {
    const bool decides = (access.site.flags & siteDecides) != 0;
    races.signal((access.site.flags & siteBlockScope) != 0 ? ThreadScope::Block
                                                           : ThreadScope::Device,
                 decides || access.kind == AccessKind::Atomic);
    if (decides) {
        races.notePoll();
    }
}

} // namespace

AccessChecker::AccessChecker(Executor& executor) : m_executor(executor) {
    m_stacks.address = executor.stacks().start();
    m_stacks.bytes = FiberStacks::regionBytes;
    m_stacks.storage = std::bit_cast<std::byte*>(m_stacks.address);
}

std::byte* AccessChecker::scratch() {
    m_scratch = {};
    return m_scratch.data();
}

void AccessChecker::beginBlock() {
    for (OpenAllocation* open : m_allocations.shared()) {
        std::memset(open->shadow, neverWritten, open->bytes);
        // What the last block has left would differ from worker to worker, and in a replay.
        std::memset(open->storage, 0, open->bytes);
    }
}

void AccessChecker::resetWindows() {
    m_allocations.withdrawWindows(false);
    for (OpenAllocation& open : m_allocations.all()) {
        open.readyForLoads = open.readyForStores = false;
    }
}

OpenAllocation& AccessChecker::openAllocation(TrackedAllocation& allocation, Address base) {
    const auto [open, isNew] = m_allocations.open(allocation, base);
    if (!isNew) {
        return open;
    }
    if (m_executor.speculation() != nullptr) {
        if (open.shared && !SpeculativeMemory::copyShared(open)) {
            m_executor.giveUp();
        }
    } else if (open.shared) {
        open.shadow = allocation.shadow.at(0);
        std::memset(open.shadow, neverWritten, open.bytes);
        std::memset(open.storage, 0, open.bytes);
    } else if (open.global() && allocation.maker != Maker::Kernel) {
        m_executor.session().steps.show(allocation);
    }
    return open;
}

void AccessChecker::prepare(OpenAllocation& open, bool forStores) {
    TrackedAllocation& allocation = *open.allocation;
    if (SpeculativeMemory* speculation = m_executor.speculation()) {
        if (open.global() ? !speculation->prepare(open, forStores) : forStores && !open.shared) {
            m_executor.giveUp();
        }
    } else {
        const auto keep = [&](HostBytes& stamps, bool needed) {
            if (!stamps && (needed || open.shared) && !m_executor.boundsOnly()) {
                stamps = allocateShadow(divideRoundingUp(allocation.bytes, 4) * sizeof(Stamp));
            }
        };
        keep(allocation.stamps.reads, !forStores && !allocation.constant);
        keep(allocation.stamps.writes, forStores);
        if (open.global()) {
            allocation.shadow.resetIfAllWritten();
        }
        open.shadow = allocation.shadow.at(0);
        open.readStamps = reinterpret_cast<Stamp*>(allocation.stamps.reads.get());
        open.writeStamps = reinterpret_cast<Stamp*>(allocation.stamps.writes.get());
    }
    open.loadShadow = open.shadow;
    if (m_executor.boundsOnly()) {
        open.loadShadow = nullptr;
        open.readStamps = open.writeStamps = nullptr;
    }
    (forStores ? open.readyForStores : open.readyForLoads) = true;
    m_allocations.withdrawWindows(open);
}

AccessChecker::Destination AccessChecker::search(const KernelAccess& access, DeviceSite& site) {
    m_executor.requireStackRoom();
    OpenAllocation* open = m_allocations.recent(access);
    if (open == nullptr) {
        if (m_executor.plan().inParameter(access.address)) {
            // All threads share the one copy, so the order of their stores matters.
            if (access.writes()) {
                m_executor.requireInOrder();
            }
            return {std::bit_cast<std::byte*>(access.address), nullptr};
        }
        TrackedAllocation* allocation =
            m_executor.session().memory.meantBy(access.address, access.base);
        if (LaunchKeeper* keeper = m_executor.plan().keeper;
            keeper != nullptr && allocation != nullptr) {
            keeper->keep(*allocation);
        }
        if (allocation == nullptr || !allocation->openToKernel ||
            !allocation->holds(access.address, access.bytes)) {
            m_executor.findings().strayAccess(access, allocation);
            return {scratch(), nullptr};
        }
        open = &openAllocation(*allocation, access.base);
    }
    if (site.last == nullptr || site.last == &m_stacks) {
        m_executor.noteSite(access.site);
    }
    m_allocations.link(site, *open);
    m_rowLengths.note(site, *open, m_executor.block());
    open->granuleBytes = std::min(open->granuleBytes, access.bytes & -access.bytes);
    return {nullptr, open};
}

[[gnu::always_inline]] inline AccessChecker::Destination
AccessChecker::reach(const KernelAccess& access, DeviceSite& site) {
    const bool hasWindow = (access.site.flags & (siteInlined | siteCopiesWords)) != 0;
    if (m_executor.stacks().contains(access.address)) {
        m_allocations.link(site, m_stacks);
        if (hasWindow) {
            m_stacks.showTo(site, access.writes());
        }
        return {std::bit_cast<std::byte*>(access.address), nullptr};
    }
    if ((access.site.flags & siteVolatile) != 0) [[unlikely]] {
        m_executor.scheduler->beforeVolatile(access.site, access.address);
    }
    m_executor.endIfAsked();
    ++m_executor.accesses;
    OpenAllocation* open = site.last;
    if (open == nullptr || !open->covers(access)) {
        const Destination found = search(access, site);
        if (found.open == nullptr) {
            return found;
        }
        open = found.open;
    }
    const std::size_t offset = access.address - open->address;
    const bool observed = m_executor.tellAccess(access, open->allocation, open->global());
    if ((access.address & (access.site.alignment - 1)) != 0) [[unlikely]] {
        m_executor.findings().misalignedAccess(access, *open->allocation);
    }
    if (const TrackedAllocation& allocation = *open->allocation;
        open->pitchReciprocal != 0 && offset % allocation.rows.pitchBytes + access.bytes >
                                          allocation.rows.widthBytes) [[unlikely]] {
        m_executor.findings().accessInPadding(access, *open->allocation);
        // It may have freed the shadow bytes.
        prepare(*open, access.writes());
        return {open->storage + offset, nullptr};
    }
    if (!(access.writes() ? open->readyForStores : open->readyForLoads)) [[unlikely]] {
        prepare(*open, access.writes());
    }
    if (open->uses) {
        m_allocations.prepareCounts(*open, access);
    }
    if ((access.site.flags & siteDecidesLoop) != 0) [[unlikely]] {
        m_executor.notePoll(access, *open);
    }
    if (hasWindow && open->checkedInline && !observed) {
        open->showTo(site, access.writes());
    }
    return {open->storage + offset, open};
}

void AccessChecker::checkConflict(const KernelAccess& access, OpenAllocation& open, Stamp earlier,
                                  bool earlierWrites, Stamp now, bool unchanged) {
    if (earlierWrites && m_executor.races.fromEarlierBlock(earlier)) {
        m_executor.noteDependentBlock();
    }
    if (const std::optional<RaceKind> kind =
            m_executor.races.classify(earlier, earlierWrites, now, access.writes());
        kind && !(unchanged && kind == RaceKind::VolatileWrites)) {
        m_executor.findings().race(access, *open.allocation, earlier, earlierWrites, *kind);
    }
}

[[gnu::always_inline]] inline void
AccessChecker::addToCoverage(const KernelAccess& access, OpenAllocation& open, bool writes) const {
    if (open.uses) {
        countUse(m_executor, open.uses->window(writes), access.address - open.address, access.bytes,
                 writes);
    }
}

[[gnu::always_inline]] inline ShadowByte AccessChecker::taintOf(const KernelAccess& access,
                                                                OpenAllocation& open) {
    if (open.loadShadow == nullptr) {
        return 0;
    }
    const ShadowByte* shadow = open.loadShadow + (access.address - open.address);
    return *shadow == written ? 0 : m_executor.findings().taintOf(access, *open.allocation);
}

[[gnu::always_inline]] inline ShadowByte AccessChecker::checkRead(const KernelAccess& access,
                                                                  OpenAllocation& open) {
    RaceDetector& races = m_executor.races;
    m_executor.rememberRead(access.address, &access.site);
    if (open.speculative != nullptr && !open.speculative->claim(access, m_executor.gridThread())) {
        m_executor.giveUp();
    }
    addToCoverage(access, open, false);
    if (open.readStamps != nullptr) {
        const bool isVolatile = (access.site.flags & siteVolatile) != 0;
        if (isVolatile) [[unlikely]] {
            signalWith(races, access);
        }
        const auto visit = [&](std::size_t word,
                               std::uint32_t mask) __attribute__((always_inline)) {
            const Stamp now = races.stamp(access.site.number, mask,
                                          isVolatile ? AccessMode::Volatile : AccessMode::Plain);
            if (open.writeStamps != nullptr &&
                races.mayConflictIn(open.writeStamps[word], mask, open.shared)) [[unlikely]] {
                checkConflict(access, open, open.writeStamps[word], true, now);
            }
            // Another thread's read is kept, or a write by this one would find only its own.
            if (!races.mayConflict(open.readStamps[word], open.shared)) {
                open.readStamps[word] = now;
            }
        };
        forEachWord(access.address - open.address, access.bytes, visit);
    }
    return taintOf(access, open);
}

[[gnu::always_inline]] inline void
AccessChecker::checkWrite(const KernelAccess& access, OpenAllocation& open, const void* stored) {
    if (open.speculative != nullptr && !open.speculative->claim(access, m_executor.gridThread())) {
        m_executor.giveUp();
    }
    const std::size_t offset = access.address - open.address;
    open.written.add(offset, access.bytes);
    addToCoverage(access, open, true);
    if (open.writeStamps == nullptr) {
        return;
    }
    RaceDetector& races = m_executor.races;
    // A store of the value that is there already makes a milder race.
    const bool unchanged = stored != nullptr && startsWritten(open, access.address) &&
                           sameBytes(open.storage + offset, stored, access.bytes);
    const AccessMode mode = access.kind == AccessKind::Atomic         ? AccessMode::Atomic
                            : (access.site.flags & siteVolatile) != 0 ? AccessMode::Volatile
                            : unchanged                               ? AccessMode::Unchanged
                                                                      : AccessMode::Plain;
    const bool signals = mode == AccessMode::Atomic || mode == AccessMode::Volatile;
    if (signals) {
        signalWith(races, access);
    }
    forEachWord(
        offset, access.bytes,
        [&](std::size_t word, std::uint32_t mask) __attribute__((always_inline)) {
            const Stamp now = races.stamp(access.site.number, mask, mode);
            if (open.readStamps != nullptr &&
                races.mayConflictIn(open.readStamps[word], mask, open.shared)) {
                checkConflict(access, open, open.readStamps[word], false, now);
            }
            const Stamp last = open.writeStamps[word];
            if (races.mayConflictIn(last, mask, open.shared) &&
                (mode != AccessMode::Atomic || last.mode() != mode || races.atomicsMayRace())) {
                checkConflict(access, open, last, true, now, unchanged);
            }
            open.writeStamps[word] = now;
        });
    if (signals) {
        signalWith(races, access);
    }
}

[[gnu::always_inline]] inline void AccessChecker::setShadow(OpenAllocation& open, Address address,
                                                            std::size_t bytes,
                                                            std::uint64_t taint) {
    ShadowByte value = written;
    if (static_cast<ShadowByte>(taint) != 0) [[unlikely]] {
        value = m_executor.findings().shadowFor(taint, *open.allocation);
    }
    if (value != written && open.shadow == nullptr) [[unlikely]] {
        open.allocation->keepShadow();
        open.loadShadow = open.shadow = open.allocation->shadow.at(0);
        m_allocations.withdrawWindows(open);
    }
    if (open.shadow != nullptr) {
        ShadowByte* shadow = open.shadow + (address - open.address);
        bytes == 4 ? std::memset(shadow, value, 4) : std::memset(shadow, value, bytes);
    }
}

LoadTarget AccessChecker::load(Address address, Address base, DeviceSite& site) {
    const KernelAccess access{address, base, *site.site, site.site->bytes, AccessKind::Load};
    const auto [bytes, open] = reach(access, site);
    return {bytes, open != nullptr ? checkRead(access, *open) : 0U};
}

std::byte* AccessChecker::store(Address address, Address base, DeviceSite& site,
                                std::uint64_t value, std::uint64_t taint) {
    const KernelAccess access{address, base, *site.site, site.site->bytes, AccessKind::Store};
    const auto [bytes, open] = reach(access, site);
    if (open != nullptr) {
        checkWrite(access, *open, (access.site.flags & siteOpaque) == 0 ? &value : nullptr);
        setShadow(*open, address, access.bytes, taint);
    } else if (static_cast<ShadowByte>(taint) != 0) {
        m_executor.findings().use(static_cast<ShadowByte>(taint));
    }
    return bytes;
}

std::byte* AccessChecker::atomic(Address address, Address base, DeviceSite& site,
                                 bool usesOldValue) {
    const KernelAccess access{address, base, *site.site, site.site->bytes, AccessKind::Atomic};
    m_executor.notePeeks(address, access.site);
    m_executor.scheduler->beforeAtomic(access.site, address);
    const auto [bytes, open] = reach(access, site);
    if (open != nullptr) {
        if (open->global()) {
            m_executor.noteDependentBlock();
            if ((access.site.flags & siteBlockScope) != 0) {
                m_executor.races.noteBlockAtomic();
            }
        }
        addToCoverage(access, *open, false);
        checkWrite(access, *open, nullptr);
        const KernelAccess read{address, base, access.site, access.bytes, AccessKind::Load};
        if (const ShadowByte taint = usesOldValue ? taintOf(read, *open) : 0; taint != 0) {
            m_executor.findings().use(taint);
        }
        setShadow(*open, address, access.bytes, 0);
    }
    return bytes;
}

[[gnu::always_inline]] inline AccessChecker::Destination
AccessChecker::reachBulk(const BulkEnd& end, std::size_t bytes, AccessKind kind) {
    if (end.site == nullptr) {
        return {std::bit_cast<std::byte*>(end.address), nullptr};
    }
    const Destination found =
        reach({end.address, end.base, *end.site->site, bytes, kind}, *end.site);
    return {found.bytes != m_scratch.data() ? found.bytes : nullptr, found.open};
}

ShadowByte AccessChecker::readUsedParts(const KernelAccess& whole, OpenAllocation& open,
                                        std::uint64_t unused) {
    if (whole.bytes < 64 && unused << (64 - whole.bytes) == 0) {
        return checkRead(whole, open);
    }
    ShadowByte firstTaint = 0;
    for (std::size_t start = 0; start < whole.bytes;) {
        const std::uint64_t rest = start < 64 ? unused >> start : 0;
        const bool skipped = (rest & 1) != 0;
        const auto length =
            static_cast<std::size_t>(skipped ? std::countr_one(rest) : std::countr_zero(rest));
        const KernelAccess part{
            whole.address + start, whole.base, whole.site,
            rest == 0 ? whole.bytes - start : std::min(length, whole.bytes - start), whole.kind};
        const ShadowByte taint = skipped ? 0 : checkRead(part, open);
        firstTaint = firstTaint != 0 ? firstTaint : taint;
        start += part.bytes;
    }
    return firstTaint;
}

void AccessChecker::copy(const BulkEnd& to, const BulkEnd& from, std::size_t bytes,
                         std::uint64_t unused) {
    const Destination source = reachBulk(from, bytes, AccessKind::Load);
    const ShadowByte taint =
        source.open != nullptr
            ? readUsedParts({from.address, from.base, *from.site->site, bytes, AccessKind::Load},
                            *source.open, unused)
            : 0;
    const Destination target = reachBulk(to, bytes, AccessKind::Store);
    if (target.open != nullptr) {
        // Word by word, since storing a struct back often changes only some of its members.
        for (std::size_t done = 0; done < bytes; done += 4) {
            const KernelAccess part{to.address + done, to.base, *to.site->site,
                                    std::min<std::size_t>(4, bytes - done), AccessKind::Store};
            checkWrite(part, *target.open, source.bytes != nullptr ? source.bytes + done : nullptr);
        }
        setShadow(*target.open, to.address, bytes, taint);
    } else if (taint != 0 && (from.site->site->flags & siteOldValuesUnused) == 0) {
        m_executor.findings().use(taint);
    }
    if (target.bytes != nullptr) {
        source.bytes != nullptr ? std::memmove(target.bytes, source.bytes, bytes)
                                : std::memset(target.bytes, 0, bytes);
    }
}

void AccessChecker::fill(const BulkEnd& to, int byte, std::size_t bytes) {
    const Destination target = reachBulk(to, bytes, AccessKind::Store);
    if (target.open != nullptr) {
        checkWrite({to.address, to.base, *to.site->site, bytes, AccessKind::Store}, *target.open,
                   nullptr);
        setShadow(*target.open, to.address, bytes, 0);
    }
    if (target.bytes != nullptr) {
        std::memset(target.bytes, byte, bytes);
    }
}

} // namespace strideview::runtime

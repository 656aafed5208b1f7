// What the compiler pass and the header call from a kernel. Each access hook returns the place that
// the access is then really made at.

#include "core/runtime/simulator/kernel_checks.h"

#include <cstring>

namespace strideview::runtime {
namespace {

struct Loaded {
    void* bytes;
    std::uint64_t taint;
};

bool isWritten(const TrackedAllocation& allocation, Address address) {
    return !allocation.shadow || *allocation.shadowAt(address - allocation.address) == written;
}

void mark(TrackedAllocation& allocation, Address address, std::size_t bytes, ShadowByte value) {
    if (value != written) [[unlikely]] {
        allocation.keepShadow();
    }
    if (!allocation.shadow) {
        return;
    }
    ShadowByte* shadow = allocation.shadowAt(address - allocation.address);
    bytes == 4 ? std::memset(shadow, value, 4) : std::memset(shadow, value, bytes);
}

bool holdsValue(const std::byte* bytes, std::uint64_t value, std::size_t count) {
    return count == 4 ? std::memcmp(bytes, &value, 4) == 0 : std::memcmp(bytes, &value, count) == 0;
}

/// Null where the bytes must not be touched. Without a site, they are the thread's own.
Target reachBulk(void* address, void* base, Site* site, std::size_t bytes, AccessKind kind) {
    if (site == nullptr) {
        return {static_cast<std::byte*>(address), nullptr};
    }
    const Target target =
        KernelRun::running->reach({addressOf(address), addressOf(base), *site, bytes, kind});
    return {KernelRun::isStandIn(target.bytes) ? nullptr : target.bytes, target.allocation};
}

/// Returns the taint of the first part that has one.
ShadowByte readUsedParts(const KernelAccess& whole, TrackedAllocation& allocation,
                         std::uint64_t unused) {
    KernelRun& run = *KernelRun::running;
    ShadowByte taint = 0;
    for (std::size_t start = 0; start < whole.bytes;) {
        const std::uint64_t rest = start < 64 ? unused >> start : 0;
        const bool skipped = (rest & 1) != 0;
        const auto length =
            static_cast<std::size_t>(skipped ? std::countr_one(rest) : std::countr_zero(rest));
        const KernelAccess part{
            whole.address + start, whole.base, whole.site,
            rest == 0 ? whole.bytes - start : std::min(length, whole.bytes - start), whole.kind};
        if (!skipped) {
            run.checkRead(part, allocation);
            taint = taint != 0 || isWritten(allocation, part.address)
                        ? taint
                        : run.taintOf(part, allocation);
        }
        start += part.bytes;
    }
    return taint;
}

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

Loaded __sv_device_load(void* address, void* base, Site* site) {
    KernelRun& run = *KernelRun::running;
    const KernelAccess access{addressOf(address), addressOf(base), *site, site->bytes,
                              AccessKind::Load};
    const auto [bytes, allocation] = run.reach(access);
    if (allocation == nullptr) {
        return {bytes, 0};
    }
    run.checkRead(access, *allocation);
    return {bytes, isWritten(*allocation, access.address) ? 0U : run.taintOf(access, *allocation)};
}

void* __sv_device_store(void* address, void* base, Site* site, std::uint64_t value,
                        std::uint64_t taint) {
    KernelRun& run = *KernelRun::running;
    const KernelAccess access{addressOf(address), addressOf(base), *site, site->bytes,
                              AccessKind::Store};
    const auto [bytes, allocation] = run.reach(access);
    if (allocation == nullptr) {
        if (static_cast<ShadowByte>(taint) != 0) [[unlikely]] {
            run.use(static_cast<ShadowByte>(taint));
        }
        return bytes;
    }
    run.checkWrite(access, *allocation,
                   (site->flags & siteOpaque) == 0 && isWritten(*allocation, access.address) &&
                       holdsValue(bytes, value, access.bytes));
    mark(*allocation, access.address, access.bytes,
         static_cast<ShadowByte>(taint) == 0 ? written : run.markFor(taint, *allocation));
    return bytes;
}

void* __sv_device_atomic(void* address, void* base, Site* site, std::uint64_t usesOld) {
    KernelRun& run = *KernelRun::running;
    const KernelAccess access{addressOf(address), addressOf(base), *site, site->bytes,
                              AccessKind::Atomic};
    run.notePeeks(access.address);
    run.scheduler.beforeAtomic(*site, access.address);
    const auto [bytes, allocation] = run.reach(access);
    if (allocation != nullptr) {
        run.checkWrite(access, *allocation, false);
        if (usesOld != 0 && !isWritten(*allocation, access.address)) {
            run.use(run.taintOf(
                {access.address, access.base, *site, access.bytes, AccessKind::Load}, *allocation));
        }
        mark(*allocation, access.address, access.bytes, written);
    }
    return bytes;
}

/// `unused` has a bit for each of the first bytes that a GPU would not load.
void __sv_device_copy(void* to, void* toBase, Site* toSite, void* from, void* fromBase,
                      Site* fromSite, std::size_t bytes, std::uint64_t unused) {
    if (bytes == 0) {
        return;
    }
    KernelRun& run = *KernelRun::running;
    const Target source = reachBulk(from, fromBase, fromSite, bytes, AccessKind::Load);
    const ShadowByte taint = source.allocation != nullptr
                                 ? readUsedParts({addressOf(from), addressOf(fromBase), *fromSite,
                                                  bytes, AccessKind::Load},
                                                 *source.allocation, unused)
                                 : 0;
    const Target target = reachBulk(to, toBase, toSite, bytes, AccessKind::Store);
    if (target.allocation != nullptr) {
        // Word by word, since storing a struct back often changes only some of its members.
        for (std::size_t done = 0; done < bytes; done += 4) {
            const KernelAccess part{addressOf(to) + done, addressOf(toBase), *toSite,
                                    std::min<std::size_t>(4, bytes - done), AccessKind::Store};
            run.checkWrite(part, *target.allocation,
                           source.bytes != nullptr && isWritten(*target.allocation, part.address) &&
                               std::memcmp(target.bytes + done, source.bytes + done, part.bytes) ==
                                   0);
        }
        mark(*target.allocation, addressOf(to), bytes,
             taint == 0 ? written : run.markFor(taint, *target.allocation));
    } else if (taint != 0) {
        run.use(taint);
    }
    if (target.bytes != nullptr) {
        source.bytes != nullptr ? std::memmove(target.bytes, source.bytes, bytes)
                                : std::memset(target.bytes, 0, bytes);
    }
}

void __sv_device_fill(void* to, void* base, Site* site, std::uint64_t byte, std::size_t bytes) {
    const Target target =
        bytes != 0 ? reachBulk(to, base, site, bytes, AccessKind::Store) : Target{};
    if (target.allocation != nullptr) {
        KernelRun::running->checkWrite(
            {addressOf(to), addressOf(base), *site, bytes, AccessKind::Store}, *target.allocation,
            false);
        mark(*target.allocation, addressOf(to), bytes, written);
    }
    if (target.bytes != nullptr) {
        std::memset(target.bytes, static_cast<int>(byte), bytes);
    }
}

void* __sv_local(void* address, void* base, Site* site, const ProgramVariable* variable,
                 std::uint64_t writes) {
    const std::size_t offset = addressOf(address) - addressOf(base);
    if ((offset < variable->bytes && offset + site->bytes <= variable->bytes) ||
        site->bytes > KernelRun::standInBytes || site->bytes == 0) [[likely]] {
        return address;
    }
    return KernelRun::running->strayLocal({addressOf(address), addressOf(base), *site, site->bytes,
                                           writes != 0 ? AccessKind::Store : AccessKind::Load},
                                          *variable);
}

void __sv_use(std::uint64_t taint) {
    if (taint != 0) [[unlikely]] {
        KernelRun::running->use(static_cast<ShadowByte>(taint));
    }
}

unsigned __sv_barrier(const Site* site, bool counts) {
    return KernelRun::running->scheduler.barrier(*site, counts);
}
void __sv_fence() {
    KernelRun::running->races.fence();
}
unsigned __sv_lane() {
    return KernelRun::running->scheduler.thread() % warpLanes;
}
unsigned __sv_warp_meet(const Site* site, unsigned lanes, std::uint64_t offer) {
    return KernelRun::running->scheduler.meet(*site, lanes, offer);
}
std::uint64_t __sv_warp_offer(unsigned lane) {
    return KernelRun::running->scheduler.offerOf(lane);
}

unsigned __sv_warp_match(unsigned lanes, std::uint64_t offer) {
    unsigned matching = 0;
    for (unsigned lane = 0; lane < warpLanes; ++lane) {
        matching |= __sv_warp_offer(lane) == offer ? 1U << lane : 0;
    }
    return matching & lanes;
}
}

// What device code calls, through the compiler pass, the inlined checks or the header.

#include "core/runtime/executor/device_hooks.h"

#include "core/runtime/executor/executor.h"
#include "core/runtime/executor/kernel_findings.h"
#include "core/runtime/executor/window_checks.h"

namespace strideview::runtime {
namespace {

/// Whether one end of a copy of whole words is the thread's own, or lies within its site's window.
[[gnu::always_inline]] inline bool wordsInWindow(Address address, Address base,
                                                 const DeviceSite* site, std::size_t bytes) {
    return site == nullptr || (inWindow<4>(site->window, address, base, site->site->alignment, 0) &&
                               site->window.pitchReciprocal == 0 &&
                               address - site->window.address + bytes <= site->window.bytes);
}

std::byte* storageOf(Address address, const DeviceSite* site) {
    return std::bit_cast<std::byte*>(address + (site != nullptr ? site->window.storageBias : 0));
}

void countUsedWords(const ExecutionContext& context, const MemoryWindow& window, Address address,
                    std::size_t bytes, std::uint64_t unused) {
    for (std::size_t at = 0; window.uses.counts != nullptr && at < bytes; at += 4) {
        if ((unused >> at & 0xf) == 0) {
            countUse(context, window.uses, address + at - window.address, 4, false);
        }
    }
}

/// Makes the usual copy of a small struct, such as a float4, with the quick checks. Returns false
/// if it has to be left to AccessChecker.
[[gnu::always_inline]] inline bool tryCopy(const AccessChecker::BulkEnd& to,
                                           const AccessChecker::BulkEnd& from, std::size_t bytes,
                                           std::uint64_t unused) {
    if (!wordsInWindow(to.address, to.base, to.site, bytes) ||
        !wordsInWindow(from.address, from.base, from.site, bytes)) {
        return false;
    }
    ExecutionContext& context = *__sv_context;
    for (std::size_t at = 0; from.site != nullptr && at < bytes; at += 4) {
        const std::uint64_t skipped = unused >> at & 0xf;
        if (skipped != 0xf &&
            (skipped != 0 || !tryRead<4>(context.races, from.site->window, from.address + at,
                                         from.site->site->number, 0))) {
            return false;
        }
    }
    const std::byte* source = storageOf(from.address, from.site);
    for (std::size_t at = 0; to.site != nullptr && at < bytes; at += 4) {
        std::uint32_t word = 0;
        std::memcpy(&word, source + at, 4);
        if (!tryWrite<4>(context.races, to.site->window, to.address + at, word,
                         to.site->site->number, 0)) {
            return false;
        }
    }
    if (from.site != nullptr && from.site->window.weight != 0) {
        ++context.accesses;
        context.rememberRead(from.address, from.site->site);
        countUsedWords(context, from.site->window, from.address, bytes, unused);
    }
    if (to.site != nullptr) {
        markWritten(to.site->window, to.address, bytes, 0);
        countAccess(context, to.site->window, 0);
        countUse(context, to.site->window.uses, to.address - to.site->window.address, bytes, true);
    }
    std::memmove(storageOf(to.address, to.site), source, bytes);
    return true;
}

} // namespace

extern "C" {

LoadTarget __sv_device_load(Address address, Address base, DeviceSite* site) {
    return Executor::current().checker().load(address, base, *site);
}

void* __sv_device_store(Address address, Address base, DeviceSite* site, std::uint64_t value,
                        std::uint64_t taint) {
    return Executor::current().checker().store(address, base, *site, value, taint);
}

void* __sv_device_atomic(Address address, Address base, DeviceSite* site,
                         std::uint64_t usesOldValue) {
    return Executor::current().checker().atomic(address, base, *site, usesOldValue != 0);
}

void __sv_device_copy(Address to, Address toBase, DeviceSite* toSite, Address from,
                      Address fromBase, DeviceSite* fromSite, std::size_t bytes,
                      std::uint64_t unused) {
    if (bytes != 0 && !tryCopy({to, toBase, toSite}, {from, fromBase, fromSite}, bytes, unused)) {
        Executor::current().checker().copy({to, toBase, toSite}, {from, fromBase, fromSite}, bytes,
                                           unused);
    }
}

void __sv_device_fill(Address to, Address base, DeviceSite* site, std::uint64_t byte,
                      std::size_t bytes) {
    if (bytes != 0) {
        Executor::current().checker().fill({to, base, site}, static_cast<int>(byte), bytes);
    }
}

void* __sv_stray_local(Address address, Address base, const Site* site,
                       const ProgramVariable* variable, std::uint64_t writes) {
    if (site->bytes == 0 || site->bytes > AccessChecker::scratchBytes) {
        return std::bit_cast<void*>(address);
    }
    Executor& executor = Executor::current();
    executor.findings().strayLocalAccess(
        {address, base, *site, site->bytes, writes != 0 ? AccessKind::Store : AccessKind::Load},
        *variable);
    return executor.checker().scratch();
}

void __sv_use_taint(std::uint64_t taint) {
    Executor::current().findings().use(static_cast<ShadowByte>(taint));
}

void __sv_use_absent_lane(const Site* shuffle, std::uint64_t onlyFirstLane) {
    Executor& executor = Executor::current();
    if (onlyFirstLane == 0 || executor.races.thread() % warpLanes == 0) {
        executor.findings().absentLaneUsed(*shuffle);
    }
}

void __sv_overflowed(const Site* multiplication) {
    Executor::current().noteOverflow(*multiplication);
}

void __sv_name_shared(Address address, const ProgramVariable* array, const Site* site,
                      std::uint64_t writes) {
    Executor& executor = Executor::current();
    if (writes != 0) {
        executor.sharedNames().stores(address, *array, *site);
    } else if (const SharedNames::Store* store = executor.sharedNames().loads(address, *array)) {
        executor.findings().sharedAlias(*site, *array, *store->site, *store->array);
    }
}

void __sv_reach_line(const Site* site) {
    Executor::current().reachLine(*site);
}

void __sv_make_room_in_log() {
    Executor::current().makeRoomInLog();
}

unsigned __sv_barrier(const Site* site, bool predicate) {
    Scheduler& scheduler = *__sv_context->scheduler;
    scheduler.arriveAtBarrier(*site, predicate);
    scheduler.suspend();
    return scheduler.barrierResult();
}

void __sv_fence(bool blockScope) {
    Executor& executor = Executor::current();
    executor.requireInOrder();
    executor.races.fence(blockScope ? ThreadScope::Block : ThreadScope::Device);
}

unsigned __sv_warp_sync(const Site* site, unsigned mask, std::uint64_t value) {
    Scheduler& scheduler = *__sv_context->scheduler;
    scheduler.arriveAtWarpSync(*site, mask, value);
    scheduler.suspend();
    return scheduler.warpSyncResult();
}

unsigned __sv_warp_match(unsigned mask, std::uint64_t value) {
    const Scheduler& scheduler = *__sv_context->scheduler;
    unsigned matching = 0;
    for (unsigned lane = 0; lane < warpLanes; ++lane) {
        matching |= scheduler.shuffleValue(lane) == value ? 1U << lane : 0;
    }
    return matching & mask;
}
}
} // namespace strideview::runtime

// What device code calls, through the compiler pass, the inlined checks or the header.

#include "core/runtime/executor/device_hooks.h"

#include "core/runtime/executor/executor.h"
#include "core/runtime/executor/kernel_findings.h"

namespace strideview::runtime {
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
    if (bytes != 0) {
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

void __sv_reach_line(const Site* site) {
    Executor::current().reachLine(*site);
}

unsigned __sv_barrier(const Site* site, bool predicate) {
    Scheduler& scheduler = *__sv_context->scheduler;
    scheduler.arriveAtBarrier(*site, predicate);
    scheduler.suspend();
    return scheduler.barrierResult();
}

void __sv_fence() {
    Executor& executor = Executor::current();
    executor.requireInOrder();
    executor.races.fence();
}

unsigned __sv_lane() {
    return Executor::current().races.thread() % warpLanes;
}

unsigned __sv_warp_sync(const Site* site, unsigned mask, std::uint64_t value) {
    Scheduler& scheduler = *__sv_context->scheduler;
    scheduler.arriveAtWarpSync(*site, mask, value);
    scheduler.suspend();
    return scheduler.warpSyncResult();
}

std::uint64_t __sv_shuffle_value(unsigned lane) {
    return __sv_context->scheduler->shuffleValue(lane);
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

// The functions that the compiler pass inlines into device code. `number`, `alignment` and `traits`
// are constants at each site, so the tests on them then cost nothing. This file is compiled to LLVM
// bitcode, and also into the simulator's library, for the calls that are not inlined.

#include "core/runtime/executor/device_hooks.h"
#include "core/runtime/executor/scheduler.h"
#include "core/runtime/executor/window_checks.h"

#include <bit>

namespace strideview::runtime {
namespace {

template <std::size_t bytes>
[[gnu::always_inline]] inline LoadTarget
load(ExecutionContext& context, Address address, Address base, DeviceSite& site,
     std::uint64_t columns, std::uint64_t number, std::uint64_t alignment, std::uint64_t traits) {
    const MemoryWindow& window = site.window;
    if (inWindow<bytes>(window, address, base, alignment, traits)) [[likely]] {
        if (tryRead<bytes>(context.races, window, address, static_cast<std::uint32_t>(number),
                           traits)) [[likely]] {
            countAccess(context, window, traits);
            if ((traits & accessToShared) == 0) {
                countUse(context, window.uses, address - window.address, bytes, false);
            }
            if ((traits & accessRemembered) != 0 && window.weight != 0) {
                context.rememberRead(address, site.site);
            }
            return {std::bit_cast<void*>(window.storageBias + address), 0};
        }
    }
    site.columns = columns;
    return __sv_device_load(address, base, &site);
}

template <std::size_t bytes>
[[gnu::always_inline]] inline void*
store(ExecutionContext& context, Address address, Address base, DeviceSite& site,
      std::uint64_t value, std::uint64_t taint, std::uint64_t columns, std::uint64_t number,
      std::uint64_t alignment, std::uint64_t traits) {
    const MemoryWindow& window = site.window;
    if (static_cast<ShadowByte>(taint) == 0) [[likely]] {
        if (inWindow<bytes>(window, address, base, alignment, traits)) [[likely]] {
            if (tryWrite<bytes>(context.races, window, address, value,
                                static_cast<std::uint32_t>(number), traits)) [[likely]] {
                markWritten(window, address, bytes, traits);
                countAccess(context, window, traits);
                if ((traits & accessToShared) == 0) {
                    countUse(context, window.uses, address - window.address, bytes, true);
                }
                return std::bit_cast<void*>(window.storageBias + address);
            }
        }
    }
    site.columns = columns;
    return __sv_device_store(address, base, &site, value, taint);
}

} // namespace

// NOLINTNEXTLINE(bugprone-macro-parentheses): it defines functions
// NOLINTBEGIN(bugprone-macro-parentheses): it defines functions
#define STRIDEVIEW_CHECKS_FOR(bytes)                                                               \
    LoadTarget __sv_inlined_load_##bytes(void* address, void* base, DeviceSite* site,              \
                                         ExecutionContext* context, std::uint64_t columns,         \
                                         std::uint64_t number, std::uint64_t alignment,            \
                                         std::uint64_t traits) {                                   \
        return load<bytes>(*context, std::bit_cast<Address>(address),                              \
                           std::bit_cast<Address>(base), *site, columns, number, alignment,        \
                           traits);                                                                \
    }                                                                                              \
    void* __sv_inlined_store_##bytes(                                                              \
        void* address, void* base, DeviceSite* site, std::uint64_t value, std::uint64_t taint,     \
        ExecutionContext* context, std::uint64_t columns, std::uint64_t number,                    \
        std::uint64_t alignment, std::uint64_t traits) {                                           \
        return store<bytes>(*context, std::bit_cast<Address>(address),                             \
                            std::bit_cast<Address>(base), *site, value, taint, columns, number,    \
                            alignment, traits);                                                    \
    }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

STRIDEVIEW_CHECKS_FOR(1)
STRIDEVIEW_CHECKS_FOR(2)
STRIDEVIEW_CHECKS_FOR(4)
STRIDEVIEW_CHECKS_FOR(8)

/// The access is inside its local array if its offset is below `offsetLimit`.
void* __sv_inlined_local(void* address, void* base, const Site* site,
                         const ProgramVariable* variable, std::uint64_t writes,
                         std::uint64_t offsetLimit) {
    if (std::bit_cast<Address>(address) - std::bit_cast<Address>(base) < offsetLimit) [[likely]] {
        return address;
    }
    return __sv_stray_local(std::bit_cast<Address>(address), std::bit_cast<Address>(base), site,
                            variable, writes);
}

void __sv_inlined_use(std::uint64_t taint) {
    if (taint != 0) [[unlikely]] {
        __sv_use_taint(taint);
    }
}

void __sv_inlined_line(ExecutionContext* context, const Site* site) {
    // Unlike an atomic load, a volatile one is merged with the comparison into one instruction.
    if (*reinterpret_cast<const volatile std::uint8_t*>(&context->stopsAtLines) != 0) [[unlikely]] {
        __sv_reach_line(site);
    }
}

void __sv_inlined_skip_barrier(ExecutionContext* context) {
    context->scheduler->skipBarrier();
}

void __sv_inlined_recurse(ExecutionContext* context, const Site* site) {
    if (++context->callDepths[context->races.thread()] > context->mostCallDepth) [[unlikely]] {
        __sv_overflow_stack(site);
    }
}
void __sv_inlined_recursed(ExecutionContext* context) {
    --context->callDepths[context->races.thread()];
}

const PrintPosition* __sv_inlined_print_position(const ExecutionContext* context) {
    return context->printPosition;
}
void __sv_inlined_set_print_position(ExecutionContext* context, const PrintPosition* position) {
    context->printPosition = position;
}

// What follows a shuffle's value from an absent lane. See pass/absent_lanes.cpp.

void __sv_inlined_offer(ExecutionContext* context, const Site* origin) {
    if (origin != nullptr) [[unlikely]] {
        context->scheduler->offerUndefined();
    }
}
const Site* __sv_inlined_receive(const ExecutionContext* context, std::uint32_t lane,
                                 const Site* shuffle) {
    return context->scheduler->gaveUndefined(lane) ? shuffle : nullptr;
}
void __sv_inlined_keep(const Site* origin, std::uint64_t onlyFirstLane) {
    if (origin != nullptr) [[unlikely]] {
        __sv_use_absent_lane(origin, onlyFirstLane);
    }
}

// What a program that counts costs needs. See pass/cost_hooks.cpp.

void __sv_inlined_log(ExecutionContext* context, std::uint64_t key, void* address) {
    if (context->logCursors != nullptr) [[likely]] {
        LogCursor& cursor = context->logCursors[context->races.thread()];
        if (cursor.next == cursor.end) [[unlikely]] {
            __sv_make_room_in_log();
        }
        *cursor.next++ = {key, std::bit_cast<Address>(address)};
    }
}
std::uint64_t __sv_inlined_call_key(const ExecutionContext* context) {
    return context->callKey;
}
void __sv_inlined_set_call_key(ExecutionContext* context, std::uint64_t key) {
    context->callKey = key;
}

// What a resumable kernel needs of the scheduler. See pass/resumable_kernels.cpp.

void* __sv_inlined_frame(ExecutionContext* context, std::uint64_t frameBytes) {
    context->frameBytes = frameBytes;
    return context->frames + context->races.thread() * frameBytes;
}
std::uint32_t __sv_inlined_resume_point(const ExecutionContext* context) {
    return context->scheduler->resumePoint();
}
std::uint32_t __sv_inlined_hand_over(ExecutionContext* context, std::uint32_t resumePoint) {
    return context->scheduler->handOver(resumePoint) ? 1 : 0;
}
void __sv_inlined_barrier_arrive(ExecutionContext* context, const Site* site, bool predicate) {
    context->scheduler->arriveAtBarrier(*site, predicate);
}
std::uint32_t __sv_inlined_barrier_result(const ExecutionContext* context) {
    return context->scheduler->barrierResult();
}
void __sv_inlined_warp_sync_arrive(ExecutionContext* context, const Site* site, std::uint32_t mask,
                                   std::uint64_t value) {
    context->scheduler->arriveAtWarpSync(*site, mask, value);
}
std::uint32_t __sv_inlined_warp_sync_result(const ExecutionContext* context) {
    return context->scheduler->warpSyncResult();
}

std::uint32_t __sv_inlined_lane() {
    return __sv_context->races.thread() % warpLanes;
}
std::uint64_t __sv_inlined_shuffle_value(std::uint32_t lane) {
    return __sv_context->scheduler->shuffleValue(lane);
}

ExecutionContext* __sv_inlined_context() {
    return __sv_context;
}

const Triple* __sv_inlined_threadIdx(const ExecutionContext* context) {
    return context->threadIndices + context->races.thread();
}
const Triple* __sv_inlined_blockIdx(const ExecutionContext* context) {
    return &context->blockIndex;
}
const Triple* __sv_inlined_blockDim(const ExecutionContext* context) {
    return &context->blockSize;
}
const Triple* __sv_inlined_gridDim(const ExecutionContext* context) {
    return &context->gridSize;
}
}

} // namespace strideview::runtime

// The checks that the compiler pass inlines into device code. This file is compiled to LLVM
// bitcode.
//
// They settle the usual access: one that is aligned, lies in the allocation that its site reached
// last, finds written bytes and can race with nothing. Any other goes to AccessChecker, which does
// the same work in general form. `number`, `alignment` and `traits` are constants at each site, so
// the tests on them cost nothing.

#include "core/runtime/executor/device_hooks.h"
#include "core/runtime/executor/scheduler.h"

#include <bit>
#include <cstring>

namespace strideview::runtime {
namespace {

/// Whether the access lies where the site's window allows it.
template <std::size_t bytes>
[[gnu::always_inline]] inline bool inWindow(const MemoryWindow& window, Address address,
                                            Address base, std::uint64_t alignment,
                                            std::uint64_t traits) {
    // The rotation makes a misaligned offset huge, so one comparison tests bounds and alignment.
    const std::size_t offset = address - window.address;
    if (std::rotr(offset, std::countr_zero(bytes)) >= window.elements) [[unlikely]] {
        return false;
    }
    if (alignment > bytes && (address & (alignment - 1)) != 0) [[unlikely]] {
        return false;
    }
    if ((traits & accessToVariable) == 0) {
        if (base - window.address > window.bytes) [[unlikely]] {
            return false;
        }
        if ((offset + bytes - 1) * window.pitchReciprocal >= window.paddingStart) [[unlikely]] {
            return false;
        }
    }
    return true;
}

template <std::size_t bytes>
constexpr std::size_t wordsIn = bytes < 4 ? 1 : bytes / 4;

/// The bytes of an aligned access within each of its four-byte words.
template <std::size_t bytes>
[[gnu::always_inline]] inline std::uint32_t maskAt(Address address) {
    return bytes < 4 ? ((1U << bytes) - 1) << address % 4 : 0xf;
}

template <std::size_t bytes>
[[gnu::always_inline]] inline bool allWritten(const ShadowByte* shadow) {
    static constexpr auto expected = [] {
        std::array<ShadowByte, bytes> all{};
        all.fill(written);
        return all;
    }();
    return __builtin_memcmp(shadow, expected.data(), bytes) == 0;
}

/// The stamps from the word on that an aligned access starts in.
template <std::size_t bytes>
[[gnu::always_inline]] inline Stamp* stampsAt(Address bias, Address address) {
    return std::bit_cast<Stamp*>(bias + (bytes < 4 ? address & ~Address{3} : address) * 2);
}

[[gnu::always_inline]] inline void count(ExecutionContext& context, const MemoryWindow& window,
                                         std::uint64_t traits) {
    context.accesses += (traits & accessToVariable) != 0 ? 1 : window.weight;
}

template <std::size_t bytes>
[[gnu::always_inline]] inline bool tryRead(const RaceDetector& races, const MemoryWindow& window,
                                           Address address, std::uint32_t number,
                                           std::uint64_t traits) {
    const bool knownShared = (traits & accessToShared) != 0;
    const Address reads = window.readStampsBias;
    if (knownShared && reads == 0) [[unlikely]] {
        return true;
    }
    if (knownShared || window.shadowBias != 0) {
        if (!allWritten<bytes>(std::bit_cast<ShadowByte*>(window.shadowBias + address)))
            [[unlikely]] {
            return false;
        }
    }
    if (reads == 0) {
        return true;
    }
    const Address writes = window.writeStampsBias;
    const bool shared = knownShared || window.shared;
    const std::uint32_t mask = maskAt<bytes>(address);
    for (std::size_t word = 0; word < wordsIn<bytes>; ++word) {
        if (knownShared || writes != 0) {
            if (races.mayConflictIn(stampsAt<bytes>(writes, address)[word], mask, shared))
                [[unlikely]] {
                return false;
            }
        }
        // Another thread's read is kept, or a write by this one would find only its own.
        if (Stamp& read = stampsAt<bytes>(reads, address)[word]; !races.mayConflict(read, shared)) {
            read = races.stamp(number, mask, AccessMode::Plain);
        }
    }
    return true;
}

template <std::size_t bytes>
[[gnu::always_inline]] inline bool tryWrite(const RaceDetector& races, const MemoryWindow& window,
                                            Address address, std::uint64_t value,
                                            std::uint32_t number, std::uint64_t traits) {
    const bool knownShared = (traits & accessToShared) != 0;
    auto* const shadow = std::bit_cast<ShadowByte*>(window.shadowBias + address);
    const bool hasShadow = knownShared || window.shadowBias != 0;
    if (const Address writes = window.writeStampsBias) [[likely]] {
        const Address reads = window.readStampsBias;
        const bool shared = knownShared || window.shared;
        const bool unchanged = (traits & accessOpaque) == 0 && (!hasShadow || *shadow == written) &&
                               __builtin_memcmp(std::bit_cast<void*>(window.storageBias + address),
                                                &value, bytes) == 0;
        const std::uint32_t mask = maskAt<bytes>(address);
        for (std::size_t word = 0; word < wordsIn<bytes>; ++word) {
            if (knownShared || reads != 0) {
                if (races.mayConflictIn(stampsAt<bytes>(reads, address)[word], mask, shared))
                    [[unlikely]] {
                    return false;
                }
            }
            Stamp& write = stampsAt<bytes>(writes, address)[word];
            if (races.mayConflictIn(write, mask, shared)) [[unlikely]] {
                return false;
            }
            write =
                races.stamp(number, mask, unchanged ? AccessMode::Unchanged : AccessMode::Plain);
        }
    }
    if (hasShadow) {
        std::memset(shadow, written, bytes);
    }
    if (!knownShared) {
        window.dirty->add(address - window.address, bytes);
    }
    return true;
}

template <std::size_t bytes>
[[gnu::always_inline]] inline LoadTarget
load(ExecutionContext& context, Address address, Address base, DeviceSite& site,
     std::uint64_t columns, std::uint64_t number, std::uint64_t alignment, std::uint64_t traits) {
    const MemoryWindow& window = site.window;
    if (inWindow<bytes>(window, address, base, alignment, traits)) [[likely]] {
        if (tryRead<bytes>(context.races, window, address, static_cast<std::uint32_t>(number),
                           traits)) [[likely]] {
            count(context, window, traits);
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
                count(context, window, traits);
                return std::bit_cast<void*>(window.storageBias + address);
            }
        }
    }
    site.columns = columns;
    return __sv_device_store(address, base, &site, value, taint);
}

} // namespace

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

// What a resumable kernel needs of the scheduler. See pass/resumable_kernels.cpp.

void* __sv_inlined_frame(const ExecutionContext* context, std::uint64_t frameBytes) {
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

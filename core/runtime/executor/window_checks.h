#pragma once

#include "core/runtime/executor/context.h"

#include <bit>
#include <cstring>

// The quick checks, which need nothing but a site's window. They settle the usual access: one that
// is aligned, lies in the allocation that its site reached last, finds written bytes and can race
// with nothing. Any other goes to AccessChecker, which does the same work in general form, and is
// not misled by the stamps that a failed attempt here has left.

namespace strideview::runtime {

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

[[gnu::always_inline]] inline void countAccess(ExecutionContext& context,
                                               const MemoryWindow& window, std::uint64_t traits) {
    context.accesses += (traits & accessToVariable) != 0 ? 1 : window.weight;
}

/// Adds an access at this offset of an allocation to the launch's coverage.
[[gnu::always_inline]] inline void countUse(const ExecutionContext& context,
                                            const CountsWindow& window, std::size_t offset,
                                            std::size_t bytes, bool writes) {
    if (window.counts == nullptr) {
        return;
    }
    std::size_t granule = offset >> window.granuleShift;
    const std::size_t last = (offset + bytes - 1) >> window.granuleShift;
    do {
        const std::uint16_t count = window.counts[granule];
        window.counts[granule] = count + (count != 0xffff ? 1 : 0);
        if (writes) {
            window.writers[granule] = context.firstWriter + context.races.thread();
        }
        window.usedPages[granule >> countsPageBits] = 1;
    } while (__builtin_expect(granule++ != last, 0));
}

/// Stamps a load. Returns false if it may find never-written bytes, or race with a store.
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

/// Stamps a store. Returns false if it may race with another access.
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
    return true;
}

[[gnu::always_inline]] inline void markWritten(const MemoryWindow& window, Address address,
                                               std::size_t bytes, std::uint64_t traits) {
    const bool knownShared = (traits & accessToShared) != 0;
    if (knownShared || window.shadowBias != 0) {
        std::memset(std::bit_cast<void*>(window.shadowBias + address), written, bytes);
    }
    if (!knownShared) {
        window.dirty->add(address - window.address, bytes);
    }
}

} // namespace strideview::runtime

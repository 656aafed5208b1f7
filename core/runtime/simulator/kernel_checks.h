#pragma once

#include "core/runtime/simulator/kernel_run.h"

// What every access of a kernel goes through. Anything unusual leaves for kernel_findings.cpp.

namespace strideview::runtime {

/// Calls `visit` with the number of each four-byte word of an access, and its bytes in that word.
template <class Visit>
[[gnu::always_inline]] inline void forEachWord(std::size_t offset, std::size_t bytes,
                                               const Visit& visit) {
    if (bytes == 4 && offset % 4 == 0) [[likely]] {
        visit(offset / 4, 0xfU);
        return;
    }
    for (const std::size_t end = offset + bytes; offset < end; offset = (offset | 3) + 1) {
        const std::size_t count = std::min(end, (offset | 3) + 1) - offset;
        visit(offset / 4, ((1U << count) - 1) << offset % 4);
    }
}

inline Stamp* stampsOf(HostBytes& stamps, const TrackedAllocation& allocation) {
    if (!stamps) [[unlikely]] {
        stamps = allocateShadow(divideRoundingUp(allocation.bytes, 4) * sizeof(Stamp));
    }
    return reinterpret_cast<Stamp*>(stamps.get());
}

[[gnu::always_inline]] inline Target KernelRun::reach(const KernelAccess& access) {
    if (Scheduler::onThreadStack(access.address)) {
        return {std::bit_cast<std::byte*>(access.address), nullptr};
    }
    if ((access.site.flags & siteVolatile) != 0) [[unlikely]] {
        scheduler.beforeVolatile(access.site, access.address);
    }
    ++m_launch.checkedAccesses;
    TrackedAllocation* allocation = access.site.allocation;
    if (allocation == nullptr) [[unlikely]] {
        return resolve(access);
    }
    const std::size_t offset = access.address - allocation->address;
    if (!allocation->holds(access.address, access.bytes) ||
        access.base - allocation->address > allocation->bytes ||
        (access.address & (access.site.alignment - 1)) != 0 || !allocation->openToKernel ||
        (allocation->padded() &&
         offset % allocation->pitchBytes + access.bytes > allocation->widthBytes)) [[unlikely]] {
        return resolve(access);
    }
    if (*m_recordsLeft > 0) [[unlikely]] {
        record(access, allocation);
    }
    return {allocation->storage + offset, allocation};
}

[[gnu::always_inline]] inline void KernelRun::checkRead(const KernelAccess& access,
                                                        TrackedAllocation& allocation) {
    m_lastReads[m_readCount++ % m_lastReads.size()] = {access.address, &access.site};
    if (allocation.constant) {
        return;
    }
    const bool isVolatile = (access.site.flags & siteVolatile) != 0;
    if (isVolatile) [[unlikely]] {
        races.signal();
    }
    const bool shared = allocation.kind == Storage::Shared;
    Stamp* const reads = stampsOf(allocation.readStamps, allocation);
    const auto* const writes = reinterpret_cast<const Stamp*>(allocation.writeStamps.get());
    forEachWord(access.address - allocation.address, access.bytes,
                [&](std::size_t word, std::uint32_t mask) __attribute__((always_inline)) {
                    const Stamp now =
                        races.stamp(access.site.number, mask,
                                    isVolatile ? AccessMode::Volatile : AccessMode::Plain);
                    if (writes != nullptr && races.mayConflict(writes[word], shared)) [[unlikely]] {
                        conflict(access, allocation, writes[word], true, now);
                    }
                    // Another thread's read is kept, or a write by this one would find only its
                    // own.
                    if (!races.mayConflict(reads[word], shared)) {
                        reads[word] = now;
                    }
                });
}

[[gnu::always_inline]] inline void
KernelRun::checkWrite(const KernelAccess& access, TrackedAllocation& allocation, bool unchanged) {
    const AccessMode mode = access.kind == AccessKind::Atomic         ? AccessMode::Atomic
                            : (access.site.flags & siteVolatile) != 0 ? AccessMode::Volatile
                            : unchanged                               ? AccessMode::Unchanged
                                                                      : AccessMode::Plain;
    const bool signals = mode == AccessMode::Atomic || mode == AccessMode::Volatile;
    if (signals) {
        races.signal();
    }
    const bool shared = allocation.kind == Storage::Shared;
    Stamp* const writes = stampsOf(allocation.writeStamps, allocation);
    const auto* const reads = reinterpret_cast<const Stamp*>(allocation.readStamps.get());
    const std::size_t offset = access.address - allocation.address;
    forEachWord(offset, access.bytes,
                [&](std::size_t word, std::uint32_t mask) __attribute__((always_inline)) {
                    const Stamp now = races.stamp(access.site.number, mask, mode);
                    if (reads != nullptr && races.mayConflict(reads[word], shared)) [[unlikely]] {
                        conflict(access, allocation, reads[word], false, now);
                    }
                    const Stamp last = writes[word];
                    if (races.mayConflict(last, shared) &&
                        (mode != AccessMode::Atomic || last.mode() != mode)) [[unlikely]] {
                        conflict(access, allocation, last, true, now);
                    }
                    writes[word] = now;
                });
    if (signals) {
        races.signal();
    }
    m_memory.noteWrite(allocation, offset, access.bytes);
}

} // namespace strideview::runtime

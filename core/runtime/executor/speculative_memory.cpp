#include "core/runtime/executor/speculative_memory.h"

#include <bit>
#include <cstring>

namespace strideview::runtime {
namespace {

// A claim holds these bits, and above them the number of the first thread to come, plus one.
constexpr std::uint32_t claimRead = 1;
constexpr std::uint32_t claimWritten = 2;
constexpr std::uint32_t claimReadByOthers = 4;
constexpr int claimOwnerShift = 3;

/// The claim after one more access, or 0 if the access conflicts with those before.
std::uint32_t claimAfter(std::uint32_t claim, std::uint32_t owner, bool writes) {
    if (claim == 0 || claim >> claimOwnerShift == owner) {
        if (writes && (claim & claimReadByOthers) != 0) {
            return 0;
        }
        return claim | owner << claimOwnerShift | (writes ? claimWritten : claimRead);
    }
    return writes || (claim & claimWritten) != 0 ? 0 : claim | claimReadByOthers;
}

std::size_t wordsOf(const TrackedAllocation& allocation) {
    return divideRoundingUp(allocation.bytes, 4);
}

Stamp* stampsIn(const HostBytes& bytes) {
    return reinterpret_cast<Stamp*>(bytes.get());
}

/// A mask of the bytes of a word whose claims have any of these bits.
std::uint32_t claimedBytes(const SpeculativeAllocation& entry, std::size_t word,
                           std::uint32_t bits) {
    const auto* claims = reinterpret_cast<const std::uint32_t*>(entry.claims.get());
    if (entry.granuleShift >= 2) {
        return (claims[word * 4 >> entry.granuleShift] & bits) != 0 ? 0xf : 0;
    }
    std::uint32_t mask = 0;
    for (std::size_t byte = word * 4; byte < std::min(word * 4 + 4, entry.allocation->bytes);
         ++byte) {
        mask |= (claims[byte >> entry.granuleShift] & bits) != 0 ? 1U << byte % 4 : 0;
    }
    return mask;
}

} // namespace

bool SpeculativeAllocation::clashesWithEarlierBlocks(const KernelAccess& access) const {
    const std::size_t offset = access.address - allocation->address;
    const auto clashes = [&](const Stamp* stamps) {
        for (std::size_t byte = offset; stamps != nullptr && byte < offset + access.bytes;) {
            const Stamp stamp = stamps[byte / 4];
            if (stamp.tick() < launchTick) {
                byte = (byte | 3) + 1;
            } else if ((stamp.mask() >> byte++ % 4 & 1) != 0) {
                return true;
            }
        }
        return false;
    };
    return clashes(stampsIn(allocation->stamps.writes)) ||
           (access.writes() && clashes(stampsIn(allocation->stamps.reads)));
}

bool SpeculativeAllocation::claim(const KernelAccess& access, std::uint64_t thread) const {
    const std::size_t offset = access.address - allocation->address;
    // Of several accesses to parts of one word, the order decides which the host is warned of.
    if (access.kind == AccessKind::Atomic || (access.site.flags & siteVolatile) != 0 ||
        (allocation->hostMayTouch() && (offset | access.bytes) % 4 != 0)) {
        return false;
    }
    if (!claims) {
        return true;
    }
    auto* const all = reinterpret_cast<std::uint32_t*>(claims.get());
    for (std::size_t granule = offset >> granuleShift;
         granule <= (offset + access.bytes - 1) >> granuleShift; ++granule) {
        const std::atomic_ref claim(all[granule]);
        std::uint32_t before = claim.load(std::memory_order_relaxed);
        std::uint32_t after = 0;
        do {
            after = claimAfter(before, static_cast<std::uint32_t>(thread) + 1, access.writes());
            if (after == 0) {
                return false;
            }
        } while (after != before &&
                 !claim.compare_exchange_weak(before, after, std::memory_order_relaxed));
    }
    return !clashesWithEarlierBlocks(access);
}

bool SpeculativeMemory::copyShared(OpenAllocation& open) {
    const std::size_t words = roundUp(wordsOf(*open.allocation), 2);
    open.privateCopy = allocateZeroed(2 * words * sizeof(Stamp) + 2 * words * 4);
    if (!open.privateCopy) {
        return false;
    }
    open.readStamps = stampsIn(open.privateCopy);
    open.writeStamps = open.readStamps + words;
    open.storage = reinterpret_cast<std::byte*>(open.writeStamps + words);
    open.shadow = reinterpret_cast<ShadowByte*>(open.storage + words * 4);
    return true;
}

HostBytes SpeculativeMemory::take(std::size_t bytes) {
    if (bytes > m_allowedBytes) {
        return {};
    }
    m_allowedBytes -= bytes;
    return tryAllocateShadow(bytes);
}

bool SpeculativeMemory::add(SpeculativeAllocation& entry, const OpenAllocation& open) {
    TrackedAllocation& allocation = *open.allocation;
    // The first block to reach an allocation brings it into the trace.
    if (allocation.maker != Maker::Kernel &&
        (allocation.record.id == noBlock || !allocation.record.described)) {
        return false;
    }
    const OpenAllocation* before = m_inOrder.find(allocation);
    if (before != nullptr && before->written.end == 0) {
        if (allocation.hostMayTouch() || m_stampsAllMemory) {
            entry.readStamps = take(wordsOf(allocation) * sizeof(Stamp));
            return entry.readStamps != nullptr;
        }
        return true;
    }
    const std::size_t granuleBytes =
        std::min(open.granuleBytes, before != nullptr ? before->granuleBytes : open.granuleBytes);
    entry.granuleShift = allocation.hostMayTouch() ? 2 : std::countr_zero(granuleBytes);
    entry.claims = take(((allocation.bytes >> entry.granuleShift) + 1) * sizeof(std::uint32_t));
    return entry.claims != nullptr;
}

bool SpeculativeMemory::prepare(OpenAllocation& open, bool forStores) {
    TrackedAllocation& allocation = *open.allocation;
    const std::scoped_lock lock(m_mutex);
    SpeculativeAllocation& entry = m_allocations[&allocation];
    if (entry.allocation == nullptr) {
        if (!add(entry, open)) {
            return false;
        }
        entry.allocation = &allocation;
        entry.launchTick = m_launchTick;
    }
    if (forStores && !entry.saved) {
        entry.saved = entry.claims ? take(allocation.bytes * (allocation.shadow ? 2 : 1)) : nullptr;
        if (!entry.saved) {
            return false;
        }
        std::memcpy(entry.saved.get(), allocation.storage, allocation.bytes);
        if (allocation.shadow) {
            std::memcpy(entry.saved.get() + allocation.bytes, allocation.shadow.at(0),
                        allocation.bytes);
        }
    }
    open.speculative = &entry;
    open.checkedInline = open.checkedInline && !entry.claims;
    open.shadow = allocation.shadow.at(0);
    open.readStamps = stampsIn(entry.readStamps);
    return true;
}

void SpeculativeMemory::rollBack() {
    for (const auto& [key, entry] : m_allocations) {
        if (!entry.saved) {
            continue;
        }
        TrackedAllocation& allocation = *entry.allocation;
        std::memcpy(allocation.storage, entry.saved.get(), allocation.bytes);
        if (allocation.shadow) {
            std::memcpy(allocation.shadow.at(0), entry.saved.get() + allocation.bytes,
                        allocation.bytes);
        }
    }
}

void SpeculativeMemory::commit(Stamp now) {
    for (const auto& [key, entry] : m_allocations) {
        if (entry.allocation == nullptr ||
            !(entry.allocation->hostMayTouch() || m_stampsAllMemory)) {
            continue;
        }
        const std::size_t words = wordsOf(*entry.allocation);
        const auto stamp = [&](HostBytes& stamps, std::size_t word, std::uint32_t mask) {
            if (mask != 0 && !stamps) {
                stamps = allocateShadow(words * sizeof(Stamp));
            }
            if (mask != 0 && stampsIn(stamps)[word].tick() < m_launchTick) {
                stampsIn(stamps)[word] = now.withMask(mask);
            }
        };
        const Stamp* reads = stampsIn(entry.readStamps);
        for (std::size_t word = 0; word < words; ++word) {
            if (!entry.claims) {
                stamp(entry.allocation->stamps.reads, word,
                      reads[word].tick() != 0 ? reads[word].mask() : 0);
                continue;
            }
            stamp(entry.allocation->stamps.reads, word,
                  claimedBytes(entry, word, claimRead | claimReadByOthers));
            stamp(entry.allocation->stamps.writes, word, claimedBytes(entry, word, claimWritten));
        }
    }
}

} // namespace strideview::runtime

#include "core/runtime/check/memory_map.h"

#include <utility>

namespace strideview::runtime {
namespace {

constexpr std::size_t freedAllocationsKept = 65536;

/// Returns how far outside an allocation an address may be and still count as a miss of that
/// allocation. On the host this is the gap that HostHeap leaves round it. On the device it is at
/// least a GPU's page of 2 MiB.
std::size_t marginOf(const TrackedAllocation& allocation, bool after) {
    if (allocation.kind != Storage::Allocated) {
        return after ? allocation.padBytes : 0;
    }
    return allocation.side == Side::Device ? std::max(allocation.bytes, std::size_t{2} << 20)
                                           : std::max(allocation.bytes, allocation.padBytes);
}

void close(TrackedAllocation& allocation) {
    allocation.live = allocation.openToHost = allocation.openToKernel = false;
    allocation.storage = nullptr;
    allocation.shadow.reset();
    allocation.host = {};
    allocation.stamps.reads.reset();
    allocation.stamps.writes.reset();
}

} // namespace

TrackedAllocation& MemoryMap::add(TrackedAllocation allocation) {
    auto next = m_allocations.lower_bound(allocation.address + allocation.bytes);
    while (next != m_allocations.begin()) {
        TrackedAllocation& before = *std::prev(next)->second;
        if (before.address < allocation.address && !before.holds(allocation.address)) {
            break;
        }
        remove(before);
    }
    if (m_spare.empty()) {
        m_spare.push_back(&m_pool.emplace_back());
    }
    TrackedAllocation& added = *m_spare.back();
    m_spare.pop_back();
    added = std::move(allocation);
    added.openToHost = added.hostMayTouch() && added.symbol == nullptr;
    added.openToKernel = added.kernelMayTouch();
    m_allocations.emplace_hint(next, added.address, &added);
    return added;
}

void MemoryMap::retire(TrackedAllocation& allocation, Place place) {
    close(allocation);
    allocation.lines.freed = place;
    m_retired.push_back(allocation.address);
    if (m_retired.size() > freedAllocationsKept) {
        if (TrackedAllocation* oldest = holding(m_retired.front());
            oldest != nullptr && !oldest->live) {
            remove(*oldest);
        }
        m_retired.pop_front();
    }
}

void MemoryMap::remove(TrackedAllocation& allocation) {
    if (allocation.live && allocation.record.id != noBlock) {
        m_ended.push_back(allocation.record.id);
    }
    m_allocations.erase(allocation.address);
    close(allocation);
    allocation.bytes = 0;
    allocation.record = {};
    m_spare.push_back(&allocation);
}

TrackedAllocation* MemoryMap::holding(Address address) const {
    const auto after = m_allocations.upper_bound(address);
    TrackedAllocation* allocation =
        after == m_allocations.begin() ? nullptr : std::prev(after)->second;
    return allocation != nullptr && allocation->holds(address) ? allocation : nullptr;
}

TrackedAllocation* MemoryMap::liveAt(Address address) const {
    TrackedAllocation* allocation = holding(address);
    return allocation != nullptr && allocation->live ? allocation : nullptr;
}

TrackedAllocation* MemoryMap::near(Address address) const {
    const auto after = m_allocations.upper_bound(address);
    TrackedAllocation* nearest = nullptr;
    std::size_t distance = tooLarge;
    if (after != m_allocations.begin()) {
        TrackedAllocation* before = std::prev(after)->second;
        if (address - before->address < before->bytes + marginOf(*before, true)) {
            nearest = before;
            distance = address - std::min(address, before->address + before->bytes);
        }
    }
    if (after != m_allocations.end() && after->first - address < distance &&
        after->first - address <= marginOf(*after->second, false)) {
        nearest = after->second;
    }
    return nearest;
}

TrackedAllocation* MemoryMap::meantBy(Address address, Address base) const {
    // A base that is outside every allocation is no mistake by itself, because programs keep
    // pointers to before an array in order to index it from 1.
    TrackedAllocation* indexed = holding(base);
    if (indexed != nullptr && (indexed->live || base == address)) {
        return indexed;
    }
    if (TrackedAllocation* reached = near(address)) {
        return reached;
    }
    indexed = base == address ? nullptr : near(base);
    return indexed != nullptr && indexed->kind == Storage::Allocated ? indexed : nullptr;
}

void MemoryMap::addDirty(TrackedAllocation& allocation, std::size_t offset) {
    m_dirty.push_back(&allocation);
    allocation.dirty.begin = offset;
}

std::vector<TrackedAllocation*> MemoryMap::takeDirty() {
    return std::exchange(m_dirty, {});
}

std::vector<BlockId> MemoryMap::takeEnded() {
    return std::exchange(m_ended, {});
}

} // namespace strideview::runtime

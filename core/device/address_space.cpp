#include "core/device/address_space.h"

#include "core/device/rules/allocations.h"

#include <algorithm>
#include <bit>

namespace strideview {
namespace {

/// A freed slot waits behind this many others, so that a stale pointer stays recognisable.
constexpr std::size_t reuseDelay = 4096;

} // namespace

AddressSpace::Place AddressSpace::placeOf(std::uintptr_t address) {
    const std::size_t region = (address - firstAddress) >> regionBits;
    const std::size_t offset = address & ((std::size_t{1} << regionBits) - 1);
    return {region, offset >> (region + smallestSlotBits)};
}

std::uintptr_t AddressSpace::allocationAddress(Place place) {
    const std::size_t slotBytes = std::size_t{1} << (place.region + smallestSlotBits);
    return firstAddress + (place.region << regionBits) + place.slot * slotBytes + slotBytes / 4;
}

bool AddressSpace::contains(std::uintptr_t address) {
    return address >= firstAddress && (address - firstAddress) >> regionBits < regionCount;
}

std::uintptr_t AddressSpace::allocate(std::size_t bytes) {
    const int slotBits =
        std::max(static_cast<int>(std::bit_width(bytes - 1)) + 1, smallestSlotBits);
    if (slotBits > regionBits) {
        return 0;
    }
    Place place{static_cast<std::size_t>(slotBits - smallestSlotBits), 0};
    Region& region = m_regions.at(place.region);
    const bool full = region.slots.size() == std::size_t{1} << (regionBits - slotBits);
    HostBytes storage = allocateZeroed(bytes);
    if (!storage || (full && region.released.empty())) {
        return 0;
    }
    if (full || region.released.size() > reuseDelay) {
        place.slot = region.released.front();
        region.released.pop_front();
    } else {
        place.slot = region.slots.size();
        region.slots.emplace_back();
    }
    region.slots[place.slot] = {std::move(storage), bytes};
    m_usedBytes += rules::footprintBytes(bytes);
    return allocationAddress(place);
}

bool AddressSpace::release(std::uintptr_t address) {
    if (reach(address, 1) == nullptr || address != allocationAddress(placeOf(address))) {
        return false;
    }
    const Place place = placeOf(address);
    Region& region = m_regions.at(place.region);
    m_usedBytes -= rules::footprintBytes(region.slots[place.slot].bytes);
    region.slots[place.slot] = {};
    region.released.push_back(place.slot);
    return true;
}

std::byte* AddressSpace::reach(std::uintptr_t address, std::size_t bytes) const {
    const std::span<std::byte> rest = storageFrom(address);
    return bytes <= rest.size() ? rest.data() : nullptr;
}

std::span<std::byte> AddressSpace::storageFrom(std::uintptr_t address) const {
    if (!contains(address)) {
        return {};
    }
    const Place place = placeOf(address);
    const std::vector<Slot>& slots = m_regions.at(place.region).slots;
    if (place.slot >= slots.size()) {
        return {};
    }
    const Slot& slot = slots[place.slot];
    // For an address before the allocation, the offset wraps round and is too large as well.
    const std::size_t offset = address - allocationAddress(place);
    return offset < slot.bytes ? std::span(slot.storage.get() + offset, slot.bytes - offset)
                               : std::span<std::byte>();
}

} // namespace strideview

#include "core/device/address_space.h"

#include "core/base/sizes.h"
#include "core/device/device.h"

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

std::uintptr_t AddressSpace::blockAddress(Place place) {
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
    m_usedBytes += roundUp(bytes, deviceAlignment);
    return blockAddress(place);
}

bool AddressSpace::release(std::uintptr_t address) {
    if (reach(address, 1) == nullptr || address != blockAddress(placeOf(address))) {
        return false;
    }
    const Place place = placeOf(address);
    Region& region = m_regions.at(place.region);
    m_usedBytes -= roundUp(region.slots[place.slot].bytes, deviceAlignment);
    region.slots[place.slot] = {};
    region.released.push_back(place.slot);
    return true;
}

std::byte* AddressSpace::reach(std::uintptr_t address, std::size_t bytes) const {
    if (!contains(address)) {
        return nullptr;
    }
    const Place place = placeOf(address);
    const std::vector<Slot>& slots = m_regions.at(place.region).slots;
    if (place.slot >= slots.size()) {
        return nullptr;
    }
    const Slot& slot = slots[place.slot];
    const std::size_t offset = address - blockAddress(place); // wraps round before the block
    return offset < slot.bytes && bytes <= slot.bytes - offset ? slot.storage.get() + offset
                                                               : nullptr;
}

} // namespace strideview

#pragma once

#include "core/base/host_memory.h"

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

namespace strideview {

/// The simulated device's addresses and the host storage behind them.
///
/// Nothing is mapped at these addresses, so the host crashes on them as on real device pointers,
/// they cost no address space, and they are the same in every run. Each power-of-two size has a
/// region of equal slots, so a look-up is two shifts. An allocation starts a quarter into its slot
/// and fills at most half of it, so a near miss on either side belongs to no other allocation.
class AddressSpace {
public:
    /// Returns the address of a new, zeroed allocation, or 0 if the host has no memory for it.
    std::uintptr_t allocate(std::size_t bytes);
    /// Frees the live allocation that starts at `address`. Returns false if there is none.
    bool release(std::uintptr_t address);

    /// Returns where a range is stored, or null unless it lies within one live allocation.
    [[nodiscard]] std::byte* reach(std::uintptr_t address, std::size_t bytes) const;
    /// Returns the storage from `address` to the end of its live allocation. It is empty if the
    /// address is in none.
    [[nodiscard]] std::span<std::byte> storageFrom(std::uintptr_t address) const;
    /// Whether this is a device address at all, live or not.
    [[nodiscard]] static bool contains(std::uintptr_t address);

    /// Each live allocation counts as a multiple of the alignment, as on a GPU.
    [[nodiscard]] std::size_t usedBytes() const { return m_usedBytes; }

private:
    static constexpr int smallestSlotBits = 12;
    static constexpr int regionBits = 40;
    static constexpr std::size_t regionCount = regionBits - smallestSlotBits + 1;
    /// The addresses lie between AddressSanitizer's shadow memory and the places where Linux loads
    /// programs.
    static constexpr std::uintptr_t firstAddress = std::uintptr_t{32} << regionBits;

    struct Slot {
        HostBytes storage;
        std::size_t bytes = 0;
    };
    struct Region {
        std::vector<Slot> slots;
        std::deque<std::size_t> released;
    };
    struct Place {
        std::size_t region;
        std::size_t slot;
    };

    static Place placeOf(std::uintptr_t address);
    static std::uintptr_t allocationAddress(Place place);

    std::array<Region, regionCount> m_regions;
    std::size_t m_usedBytes = 0;
};

} // namespace strideview

#pragma once

#include "core/base/host_memory.h"

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

namespace strideview {

/// The simulated device's addresses and the host storage behind them.
///
/// Nothing is mapped at these addresses, so the host crashes on them as on real device pointers,
/// they cost no address space, and they are the same in every run. Each power-of-two size has a
/// region of equal slots, so a look-up is two shifts. A block starts a quarter into its slot and
/// fills at most half of it, so a near miss on either side belongs to no other block.
class AddressSpace {
public:
    /// Zero when the host has no memory for it.
    std::uintptr_t allocate(std::size_t bytes);
    /// False unless a live block starts at `address`.
    bool release(std::uintptr_t address);

    /// The storage of a range that lies within one live block, otherwise null.
    [[nodiscard]] std::byte* reach(std::uintptr_t address, std::size_t bytes) const;
    /// Whether this is a device address at all, live or not.
    [[nodiscard]] static bool contains(std::uintptr_t address);

    /// Each live block counts as a multiple of the alignment, as on a GPU.
    [[nodiscard]] std::size_t usedBytes() const { return m_usedBytes; }

private:
    static constexpr int smallestSlotBits = 12;
    static constexpr int regionBits = 40;
    static constexpr std::size_t regionCount = regionBits - smallestSlotBits + 1;
    /// Between AddressSanitizer's shadow and the places where Linux loads programs.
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
    static std::uintptr_t blockAddress(Place place);

    std::array<Region, regionCount> m_regions;
    std::size_t m_usedBytes = 0;
};

} // namespace strideview

#pragma once

#include <array>
#include <cstdint>

// What one request of a warp takes. These rules give the counts of Nsight Compute; see
// docs/costs.md.

namespace strideview {

inline constexpr std::uint32_t sectorBytes = 32;
inline constexpr std::uint32_t sharedBanks = 32;
inline constexpr std::uint32_t bankBytes = 4;

/// The addresses that the lanes of a warp access together. Each is aligned to `bytes`.
struct LaneAddresses {
    std::array<std::uint64_t, 32> addresses{};
    /// A bit for each lane that takes part.
    std::uint32_t active = 0;
    /// What each lane moves: 1, 2, 4, 8 or 16.
    std::uint32_t bytes = 4;
};

struct RequestCost {
    std::uint32_t transactions = 0;
    std::uint32_t least = 0;
};

/// The distinct sectors that the lanes touch, against the fewest that could hold their bytes.
RequestCost globalCost(const LaneAddresses& lanes);

/// Shared memory serves a warp in groups of this many neighbouring lanes, one group after another.
std::uint32_t sharedGroupLanes(const LaneAddresses& lanes, bool isLoad);
/// Each group takes as many passes as the most distinct words that it needs from one bank. Without
/// conflicts, each group that has an active lane would take one.
RequestCost sharedCost(const LaneAddresses& lanes, bool isLoad);

} // namespace strideview

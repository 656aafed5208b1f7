#pragma once

#include "core/trace/trace.h"

// What a launch's recorded accesses tell of its threads and warps.

namespace strideview {

inline constexpr std::size_t sectorBytes = 32;

struct ThreadIndex {
    std::array<std::uint32_t, 3> block{};
    std::array<std::uint32_t, 3> thread{};

    bool operator==(const ThreadIndex&) const = default;
};

/// See Access::thread. A size of zero counts as one.
ThreadIndex threadIndexOf(const Launch& launch, std::uint64_t thread);
std::uint64_t threadNumberOf(const Launch& launch, const ThreadIndex& index);

// These two give places in Launch::accesses, in order.
std::vector<std::size_t> accessesBy(const Launch& launch, std::uint64_t thread);
std::vector<std::size_t> accessesTo(const Launch& launch, BlockId block, std::size_t offset,
                                    std::size_t bytes);

/// What the lanes of a warp ask of global memory in one go.
struct WarpAccess {
    std::size_t lanes = 0;
    std::size_t sectors = 0;
    /// If the same bytes lay side by side.
    std::size_t leastSectors = 0;
    /// False where a lane may have taken part after its recording had ended.
    bool complete = true;
    /// Each lane's, as places in Launch::accesses.
    std::vector<std::size_t> accesses{};
};

/// An access together with those that its warp's other lanes make at the same instruction, as
/// many times into it. Nothing if it was recorded for a finding alone.
std::optional<WarpAccess> warpAccessOf(const Trace& trace, const Launch& launch,
                                       std::size_t access);

} // namespace strideview

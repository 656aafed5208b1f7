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

// These two return indices into Launch::accesses, in ascending order.
std::vector<std::size_t> accessesBy(const Launch& launch, std::uint64_t thread);
std::vector<std::size_t> accessesTo(const Launch& launch, BlockId block, std::size_t offset,
                                    std::size_t bytes);

/// The global memory that the lanes of a warp access with one instruction.
struct WarpAccess {
    std::size_t lanes = 0;
    std::size_t sectors = 0;
    /// The number of sectors that the same bytes would take if they lay side by side.
    std::size_t leastSectors = 0;
    /// False where a lane may have taken part after its recording had ended.
    bool complete = true;
    /// The access of each lane, as an index into Launch::accesses.
    std::vector<std::size_t> accesses{};
};

/// If an access is its lane's k-th at some instruction, returns it together with the k-th access of
/// the warp's other lanes at that instruction. Returns nothing if it was recorded only for a
/// finding.
std::optional<WarpAccess> warpAccessOf(const Trace& trace, const Launch& launch,
                                       std::size_t access);

} // namespace strideview

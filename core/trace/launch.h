#pragma once

#include "core/trace/ids.h"
#include "core/trace/source_place.h"

#include <array>
#include <optional>
#include <vector>

// What a trace holds of a kernel's launch. As in step.h, fields are only ever added at the end.

namespace strideview {

enum class AccessKind : std::uint8_t { Load, Store, Atomic };

/// One load or store of a kernel.
struct Access {
    /// The block's number times the threads in a block, plus the thread's number in it. Both are
    /// counted with x fastest.
    std::uint64_t thread = 0;
    AccessKind kind = AccessKind::Load;
    /// noBlock for a null or wild pointer.
    BlockId block = noBlock;
    /// From the allocation's start, and perhaps outside it. With noBlock, this is the address.
    std::int64_t offset = 0;
    std::uint32_t bytes = 0;
    /// Tells the kernel's instructions apart. A warp runs each one together.
    std::uint32_t instruction = 0;
    /// In the file of the kernel; 0 inside a library function.
    std::uint32_t line = 0;

    bool operator==(const Access&) const = default;
};

/// How one launch has used one allocation in global memory.
struct Coverage {
    BlockId block{};
    /// These count distinct elements. An atomic both reads and writes.
    std::size_t elementsRead = 0;
    std::size_t elementsWritten = 0;
    /// The maps have one entry for each piece of this many bytes. It is 0 if they were not kept.
    std::size_t granuleBytes = 0;
    /// How often each piece was read and written, as 16-bit counts that stop at 65,535. A map is
    /// empty if all its counts are 0.
    std::vector<ChunkId> reads{};
    std::vector<ChunkId> writes{};
    /// For each piece, the number of the last thread that wrote it plus one, or else 0, in 32 bits.
    /// Within a chunk, each entry is stored as its difference from the one before.
    std::vector<ChunkId> writers{};

    bool operator==(const Coverage&) const = default;
};

/// A kernel has indexed an allocation as row * columns + column.
struct KernelRowLength {
    BlockId block{};
    std::size_t columns = 0;
    std::uint32_t line = 0;

    bool operator==(const KernelRowLength&) const = default;
};

enum class MemorySpace : std::uint8_t { Global, Shared };

/// A request is one warp at one access of the source, with the lanes that are there in the same
/// round of every loop around it.
struct RequestCounts {
    std::uint64_t requests = 0;
    /// The 32-byte sectors of global memory, or the passes through shared memory's banks.
    std::uint64_t transactions = 0;
    /// The fewest that could serve the same distinct bytes.
    std::uint64_t leastTransactions = 0;
    std::uint64_t activeLanes = 0;

    bool operator==(const RequestCounts&) const = default;
};

/// One request, lane by lane.
struct WarpRequest {
    static constexpr std::int64_t idle = -1;

    std::uint64_t block = 0;
    std::uint32_t warp = 0;
    /// For each of the 32 lanes, its byte's offset in its allocation, or `idle`.
    std::vector<std::int64_t> offsets{};
    /// For each lane, which allocation that is. They are numbered from 0 within this request, and
    /// differ where a warp reaches several rows of a jagged array.
    std::vector<std::uint32_t> allocations{};

    bool operator==(const WarpRequest&) const = default;
};

/// What the requests of one access of the source have taken in one launch.
struct AccessCosts {
    SourcePlace place;
    std::uint32_t column = 0;
    AccessKind kind = AccessKind::Load;
    MemorySpace space = MemorySpace::Global;
    /// The name of the allocation that the example's first active lane reaches.
    std::string array{};
    /// What each lane moves in one request.
    std::uint32_t bytes = 0;
    RequestCounts counts{};
    /// The first of the requests that are furthest above their least.
    WarpRequest example{};

    bool operator==(const AccessCosts&) const = default;
};

struct LaunchCosts {
    /// How many of the grid's blocks were counted, from the first on.
    std::uint64_t blocks = 0;
    /// A warp has made too many accesses between two barriers for its lanes to be paired, so some
    /// of its requests were counted as several.
    bool overcounted = false;
    /// In the order of the source.
    std::vector<AccessCosts> accesses{};

    bool operator==(const LaunchCosts&) const = default;
};

struct Launch {
    std::array<std::uint32_t, 3> grid{1, 1, 1};
    std::array<std::uint32_t, 3> block{1, 1, 1};
    /// How many accesses were checked. A real GPU shows none.
    std::uint64_t checkedAccesses = 0;
    /// The threads below this number, in whole warps, have their first `accessesPerThread`
    /// accesses to global memory recorded.
    std::uint64_t recordedThreads = 0;
    std::uint32_t accessesPerThread = 0;
    /// Those, and the ones in findings. Each thread's are in its own order.
    std::vector<Access> accesses{};
    /// The run had used up its budget of fully checked accesses, so some or all of this launch's
    /// blocks were checked only for accesses out of bounds.
    bool boundsOnly = false;
    /// An entry for each allocation that the kernel was given or has reached. There is no list for
    /// a launch on a real GPU, in an older trace, or where the memory limit left no room for it.
    std::optional<std::vector<Coverage>> coverage{};
    std::vector<KernelRowLength> rowLengths{};
    std::optional<LaunchCosts> costs{};
    /// It is known that no block has accessed global memory that another one has written.
    bool independentBlocks = false;

    [[nodiscard]] std::uint64_t gridBlocks() const {
        return std::uint64_t{grid[0]} * grid[1] * grid[2];
    }
    [[nodiscard]] std::uint64_t blockThreads() const {
        return std::uint64_t{block[0]} * block[1] * block[2];
    }

    bool operator==(const Launch&) const = default;
};

} // namespace strideview

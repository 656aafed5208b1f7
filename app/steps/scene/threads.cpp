#include "app/steps/scene/threads.h"

#include <algorithm>
#include <map>

namespace strideview {
namespace {

constexpr std::uint64_t warpSize = 32;

std::uint64_t sizeOf(std::uint32_t extent) {
    return std::max<std::uint64_t>(extent, 1);
}

template <class Keep>
std::vector<std::size_t> accessesWhere(const Launch& launch, const Keep& keep) {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < launch.accesses.size(); ++index) {
        if (keep(launch.accesses[index])) {
            found.push_back(index);
        }
    }
    return found;
}

/// How many units of `unitBytes` the spans touch between them.
std::size_t unitsCovered(const std::vector<std::pair<Address, Address>>& sorted,
                         std::size_t unitBytes) {
    std::size_t count = 0;
    Address reached = 0;
    for (const auto& [begin, end] : sorted) {
        const Address last = divideRoundingUp(end, unitBytes);
        count += last - std::min(last, std::max(reached, begin / unitBytes));
        reached = std::max(reached, last);
    }
    return count;
}

} // namespace

ThreadIndex threadIndexOf(const Launch& launch, std::uint64_t thread) {
    const auto take = [&thread](const std::array<std::uint32_t, 3>& extents) {
        std::array<std::uint32_t, 3> index{};
        for (std::size_t axis = 0; axis < index.size(); ++axis) {
            index[axis] = static_cast<std::uint32_t>(thread % sizeOf(extents[axis]));
            thread /= sizeOf(extents[axis]);
        }
        return index;
    };
    const auto inBlock = take(launch.block);
    return {take(launch.grid), inBlock};
}

std::uint64_t threadNumberOf(const Launch& launch, const ThreadIndex& index) {
    std::uint64_t number = 0;
    for (std::size_t axis = 3; axis-- > 0;) {
        number = number * sizeOf(launch.grid[axis]) + index.block[axis];
    }
    for (std::size_t axis = 3; axis-- > 0;) {
        number = number * sizeOf(launch.block[axis]) + index.thread[axis];
    }
    return number;
}

std::vector<std::size_t> accessesBy(const Launch& launch, std::uint64_t thread) {
    return accessesWhere(launch,
                         [thread](const Access& access) { return access.thread == thread; });
}

std::vector<std::size_t> accessesTo(const Launch& launch, BlockId block, std::size_t offset,
                                    std::size_t bytes) {
    return accessesWhere(launch, [&](const Access& access) {
        const auto begin = static_cast<std::size_t>(access.offset);
        return access.block == block && access.offset >= 0 && begin < offset + bytes &&
               offset < begin + access.bytes;
    });
}

std::optional<WarpAccess> warpAccessOf(const Trace& trace, const Launch& launch,
                                       std::size_t access) {
    const Access& picked = launch.accesses.at(access);
    const std::uint64_t blockSize = saturatingMultiply(
        sizeOf(launch.block[0]) * sizeOf(launch.block[1]), sizeOf(launch.block[2]));
    const auto warpOf = [blockSize](std::uint64_t thread) {
        return std::pair(thread / blockSize, thread % blockSize / warpSize);
    };
    struct Lane {
        std::size_t recorded = 0;
        std::vector<const Access*> atInstruction;
    };
    std::map<std::uint64_t, Lane> lanes;
    for (const Access& other : launch.accesses) {
        const bool global = other.block == noBlock ||
                            trace.block(other.block).allocation.storage != Storage::Shared;
        if (global && other.thread < launch.recordedThreads &&
            warpOf(other.thread) == warpOf(picked.thread)) {
            Lane& lane = lanes[other.thread];
            if (lane.recorded++ < launch.accessesPerThread &&
                other.instruction == picked.instruction) {
                lane.atInstruction.push_back(&other);
            }
        }
    }
    const std::vector<const Access*>& own = lanes[picked.thread].atInstruction;
    const auto nth = static_cast<std::size_t>(std::ranges::find(own, &picked) - own.begin());
    if (nth == own.size()) {
        return std::nullopt;
    }

    WarpAccess warp;
    std::vector<std::pair<Address, Address>> spans;
    for (const auto& [thread, lane] : lanes) {
        if (nth >= lane.atInstruction.size()) {
            warp.complete = warp.complete && lane.recorded < launch.accessesPerThread;
            continue;
        }
        const Access& made = *lane.atInstruction[nth];
        warp.accesses.push_back(static_cast<std::size_t>(&made - launch.accesses.data()));
        const Address base = made.block == noBlock ? 0 : trace.block(made.block).allocation.address;
        const Address begin = base + static_cast<Address>(made.offset);
        spans.emplace_back(begin, saturatingAdd(begin, made.bytes));
    }
    std::ranges::sort(spans);
    warp.lanes = spans.size();
    warp.sectors = unitsCovered(spans, sectorBytes);
    warp.leastSectors = divideRoundingUp(unitsCovered(spans, 1), sectorBytes);
    return warp;
}

} // namespace strideview

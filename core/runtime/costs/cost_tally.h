#pragma once

#include "core/runtime/costs/counted_access.h"
#include "core/runtime/recorder/session.h"
#include "core/trace/request_costs.h"

namespace strideview::runtime {

/// The accesses that the compiler pass has listed. There are none unless the run counts costs.
std::span<const CountedAccess>& countedAccesses();

/// Adds up what the requests of each access take, in the blocks that one executor runs.
class CostTally {
public:
    explicit CostTally(const MemoryMap& memory) : m_memory(&memory) {}

    void beginBlock(std::uint64_t block) { m_block = block; }
    /// Counts one request. Each idle lane must have the address of an active one.
    void add(std::uint64_t key, std::uint32_t warp, LaneAddresses& lanes);
    /// A warp's accesses have had to be counted before all its lanes had caught up.
    void noteEarlyFlush() { m_flushedEarly = true; }
    /// Adds the tally of other blocks of the launch.
    void merge(const CostTally& other);
    /// Returns the launch's costs, and starts anew.
    LaunchCosts take(Session& session, std::uint64_t blocks, std::uint64_t blockThreads);

private:
    struct Sum {
        RequestCounts counts;
        WarpRequest example;
        std::uint32_t exampleExcess = 0;
        const TrackedAllocation* exampleArray = nullptr;
    };
    /// The last request of an access that stayed within one allocation. The next one mostly has the
    /// same pattern, moved along, and so the same cost.
    struct Pattern {
        const TrackedAllocation* allocation = nullptr;
        std::uint32_t active = 0;
        /// The lanes' distances from lane 0, and the lowest and highest of them.
        std::array<std::uint64_t, 32> distances{};
        std::int64_t lowest = 0;
        std::int64_t highest = 0;
        std::uint64_t misalignment = 0;
        RequestCost cost;
    };
    struct Entry {
        /// By MemorySpace, since a pointer may lead to either.
        std::array<Sum, 2> sums;
        Pattern pattern;
    };
    using Allocations = std::array<const TrackedAllocation*, 32>;

    static bool repeats(const Pattern& pattern, const LaneAddresses& lanes);
    void addNew(const CountedAccess& access, Entry& entry, std::uint32_t warp,
                LaneAddresses& lanes);
    RequestCost addIn(MemorySpace space, const CountedAccess& access, Sum& sum, std::uint32_t warp,
                      const LaneAddresses& lanes, const Allocations& allocations) const;

    const MemoryMap* m_memory;
    std::uint64_t m_block = 0;
    bool m_flushedEarly = false;
    /// For each counted access, its place in m_entries plus one, or 0.
    std::vector<std::uint32_t> m_places;
    std::vector<std::pair<std::uint32_t, Entry>> m_entries;
};

} // namespace strideview::runtime

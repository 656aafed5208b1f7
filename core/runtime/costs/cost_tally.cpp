#include "core/runtime/costs/cost_tally.h"

#include "core/runtime/check/race_detector.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace strideview::runtime {
namespace {

/// Reads of constant memory go through a cache of their own, and are not counted.
std::optional<MemorySpace> spaceOf(const TrackedAllocation* allocation) {
    if (allocation == nullptr || !allocation->kernelMayTouch() || allocation->constant ||
        allocation->inConstantMemory) {
        return std::nullopt;
    }
    return allocation->kind == Storage::Shared ? MemorySpace::Shared : MemorySpace::Global;
}

/// Moving a pattern by a multiple of this leaves its cost as it is.
std::uint64_t periodOf(const TrackedAllocation& allocation) {
    return allocation.kind == Storage::Shared ? bankBytes : sectorBytes;
}

void addRequest(RequestCounts& counts, RequestCost cost, std::uint32_t active) {
    ++counts.requests;
    counts.transactions += cost.transactions;
    counts.leastTransactions += cost.least;
    counts.activeLanes += static_cast<std::uint64_t>(std::popcount(active));
}

} // namespace

std::span<const CountedAccess>& countedAccesses() {
    static std::span<const CountedAccess> all;
    return all;
}

bool CostTally::repeats(const Pattern& pattern, const LaneAddresses& lanes) {
    if (pattern.allocation == nullptr || pattern.active != lanes.active) {
        return false;
    }
    const Address first = lanes.addresses[0];
    std::uint64_t difference = 0;
    for (std::uint32_t lane = 0; lane < warpLanes; ++lane) {
        difference |= (lanes.addresses[lane] - first) ^ pattern.distances[lane];
    }
    const TrackedAllocation& allocation = *pattern.allocation;
    return difference == 0 &&
           ((first - allocation.address) & (periodOf(allocation) - 1)) == pattern.misalignment &&
           allocation.holds(first + static_cast<Address>(pattern.lowest)) &&
           allocation.holds(first + static_cast<Address>(pattern.highest));
}

void CostTally::add(std::uint64_t key, std::uint32_t warp, LaneAddresses& lanes) {
    const auto index = static_cast<std::uint32_t>(key & ((1U << accessIndexBits) - 1));
    m_places.resize(countedAccesses().size());
    if (m_places[index] == 0) {
        m_entries.emplace_back(index, Entry());
        m_places[index] = static_cast<std::uint32_t>(m_entries.size());
    }
    Entry& entry = m_entries[m_places[index] - 1].second;
    if (const Pattern& pattern = entry.pattern; repeats(pattern, lanes)) {
        addRequest(entry.sums[pattern.allocation->kind == Storage::Shared ? 1 : 0].counts,
                   pattern.cost, lanes.active);
    } else {
        addNew(countedAccesses()[index], entry, warp, lanes);
    }
}

void CostTally::addNew(const CountedAccess& access, Entry& entry, std::uint32_t warp,
                       LaneAddresses& lanes) {
    lanes.bytes = access.bytes;
    Allocations allocations{};
    const TrackedAllocation* last = entry.pattern.allocation;
    for (std::uint32_t lane = 0; lane < warpLanes; ++lane) {
        if (last == nullptr || !last->holds(lanes.addresses[lane])) {
            last = m_memory->liveAt(lanes.addresses[lane]);
        }
        allocations[lane] = last;
    }
    RequestCost cost;
    for (const MemorySpace space : {MemorySpace::Global, MemorySpace::Shared}) {
        const RequestCost inSpace = addIn(
            space, access, entry.sums[static_cast<std::size_t>(space)], warp, lanes, allocations);
        cost = inSpace.transactions != 0 ? inSpace : cost;
    }
    if (cost.transactions == 0 || std::ranges::count(allocations, last) != warpLanes) {
        return;
    }
    const Address first = lanes.addresses[0];
    const auto [lowest, highest] = std::ranges::minmax(lanes.addresses);
    entry.pattern = {.allocation = last,
                     .active = lanes.active,
                     .lowest = static_cast<std::int64_t>(lowest - first),
                     .highest = static_cast<std::int64_t>(highest - first),
                     .misalignment = (first - last->address) % periodOf(*last),
                     .cost = cost};
    std::ranges::transform(lanes.addresses, entry.pattern.distances.begin(),
                           [first](Address address) { return address - first; });
}

RequestCost CostTally::addIn(MemorySpace space, const CountedAccess& access, Sum& sum,
                             std::uint32_t warp, const LaneAddresses& lanes,
                             const Allocations& allocations) const {
    // On a GPU, every allocation and every __device__ array starts at the start of a sector.
    LaneAddresses aligned{.bytes = access.bytes};
    for (std::uint32_t rest = lanes.active; rest != 0; rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        if (const TrackedAllocation* allocation = allocations[lane]; spaceOf(allocation) == space) {
            aligned.active |= 1U << lane;
            aligned.addresses[lane] = lanes.addresses[lane] - allocation->address % sectorBytes;
        }
    }
    if (aligned.active == 0) {
        return {};
    }
    const RequestCost cost =
        space == MemorySpace::Global
            ? globalCost(aligned)
            : sharedCost(aligned, static_cast<AccessKind>(access.kind) == AccessKind::Load);
    addRequest(sum.counts, cost, aligned.active);
    if (sum.exampleArray != nullptr && cost.transactions - cost.least <= sum.exampleExcess) {
        return cost;
    }
    sum.exampleExcess = cost.transactions - cost.least;
    sum.exampleArray = allocations[std::countr_zero(aligned.active)];
    sum.example = {m_block, warp, std::vector(warpLanes, WarpRequest::idle),
                   std::vector(warpLanes, 0U)};
    std::vector<const TrackedAllocation*> seen;
    for (std::uint32_t rest = aligned.active; rest != 0; rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        const auto known = std::ranges::find(seen, allocations[lane]);
        sum.example.offsets[lane] = allocations[lane]->offsetOf(lanes.addresses[lane]);
        sum.example.allocations[lane] = static_cast<std::uint32_t>(known - seen.begin());
        if (known == seen.end()) {
            seen.push_back(allocations[lane]);
        }
    }
    return cost;
}

void CostTally::merge(const CostTally& other) {
    m_flushedEarly = m_flushedEarly || other.m_flushedEarly;
    m_places.resize(countedAccesses().size());
    for (const auto& [index, entry] : other.m_entries) {
        if (m_places[index] == 0) {
            m_entries.emplace_back(index, Entry());
            m_places[index] = static_cast<std::uint32_t>(m_entries.size());
        }
        for (std::size_t space = 0; space < entry.sums.size(); ++space) {
            Sum& sum = m_entries[m_places[index] - 1].second.sums[space];
            const Sum& added = entry.sums[space];
            const RequestCounts counts{sum.counts.requests + added.counts.requests,
                                       sum.counts.transactions + added.counts.transactions,
                                       sum.counts.leastTransactions +
                                           added.counts.leastTransactions,
                                       sum.counts.activeLanes + added.counts.activeLanes};
            if (added.exampleArray != nullptr &&
                (sum.exampleArray == nullptr ||
                 std::pair(added.exampleExcess, sum.example.block) >
                     std::pair(sum.exampleExcess, added.example.block))) {
                sum = added;
            }
            sum.counts = counts;
        }
    }
}

LaunchCosts CostTally::take(Session& session, std::uint64_t blocks, std::uint64_t blockThreads) {
    // A thread that is alone in its warp has no other lane to be paired with.
    LaunchCosts costs{blocks, std::exchange(m_flushedEarly, false) && blockThreads > 1};
    std::ranges::sort(m_entries, {}, [](const auto& entry) { return entry.first; });
    for (auto& [index, entry] : m_entries) {
        m_places[index] = 0;
        const CountedAccess& access = countedAccesses()[index];
        const Place place = session.sources.placeOf(access.file, access.line);
        for (const MemorySpace space : {MemorySpace::Global, MemorySpace::Shared}) {
            if (Sum& sum = entry.sums[static_cast<std::size_t>(space)]; sum.counts.requests != 0) {
                costs.accesses.push_back({{place.file != nullptr ? place.file : "", place.line},
                                          access.column,
                                          static_cast<AccessKind>(access.kind),
                                          space,
                                          sum.exampleArray->name,
                                          access.bytes,
                                          sum.counts,
                                          std::move(sum.example)});
            }
        }
    }
    m_entries.clear();
    std::ranges::stable_sort(costs.accesses, {}, [](const AccessCosts& access) {
        return std::tie(access.place.file, access.place.line);
    });
    return costs;
}

} // namespace strideview::runtime

extern "C" void __sv_add_counted_accesses(const strideview::runtime::CountedAccess* accesses) {
    std::size_t count = 0;
    while (accesses[count].bytes != 0) {
        ++count;
    }
    strideview::runtime::countedAccesses() = {accesses, count};
}

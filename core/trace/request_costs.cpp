#include "core/trace/request_costs.h"

#include <algorithm>
#include <span>

namespace strideview {
namespace {

constexpr std::uint32_t lanesInWarp = 32;

bool takesPart(const LaneAddresses& lanes, std::uint32_t lane) {
    return (lanes.active >> lane & 1) != 0;
}

/// Puts the distinct addresses of some lanes into `room`, in rising order.
std::span<std::uint64_t> distinctAddresses(const LaneAddresses& lanes, std::uint32_t first,
                                           std::uint32_t count,
                                           std::array<std::uint64_t, lanesInWarp>& room) {
    std::size_t found = 0;
    for (std::uint32_t lane = first; lane < first + count; ++lane) {
        if (takesPart(lanes, lane)) {
            room[found++] = lanes.addresses[lane];
        }
    }
    const std::span all(room.data(), found);
    if (!std::ranges::is_sorted(all)) {
        std::ranges::sort(all);
    }
    return all.first(found - std::ranges::unique(all).size());
}

bool pairsAgree(const LaneAddresses& lanes, std::uint32_t flippedBit) {
    for (std::uint32_t lane = 0; lane < lanesInWarp; ++lane) {
        if (takesPart(lanes, lane) && takesPart(lanes, lane ^ flippedBit) &&
            lanes.addresses[lane] != lanes.addresses[lane ^ flippedBit]) {
            return false;
        }
    }
    return true;
}

} // namespace

RequestCost globalCost(const LaneAddresses& lanes) {
    std::array<std::uint64_t, lanesInWarp> room{};
    const std::span<std::uint64_t> distinct = distinctAddresses(lanes, 0, lanesInWarp, room);
    RequestCost cost;
    for (std::size_t index = 0; index < distinct.size(); ++index) {
        if (index == 0 || distinct[index] / sectorBytes != distinct[index - 1] / sectorBytes) {
            ++cost.transactions;
        }
    }
    cost.least =
        static_cast<std::uint32_t>((distinct.size() * lanes.bytes + sectorBytes - 1) / sectorBytes);
    return cost;
}

std::uint32_t sharedGroupLanes(const LaneAddresses& lanes, bool isLoad) {
    if (lanes.bytes <= bankBytes) {
        return lanesInWarp;
    }
    const std::uint32_t group = sharedBanks * bankBytes / lanes.bytes;
    return isLoad && (pairsAgree(lanes, 1) || pairsAgree(lanes, 2)) ? 2 * group : group;
}

RequestCost sharedCost(const LaneAddresses& lanes, bool isLoad) {
    const std::uint32_t group = sharedGroupLanes(lanes, isLoad);
    std::array<std::uint64_t, lanesInWarp> room{};
    RequestCost cost;
    for (std::uint32_t first = 0; first < lanesInWarp; first += group) {
        // An aligned access of several words has the same conflicts in the bank of each.
        std::array<std::uint8_t, sharedBanks> words{};
        std::uint64_t lastWord = ~std::uint64_t{0};
        for (const std::uint64_t address : distinctAddresses(lanes, first, group, room)) {
            if (address / bankBytes != lastWord) {
                lastWord = address / bankBytes;
                ++words[lastWord % sharedBanks];
            }
        }
        const std::uint32_t passes = std::ranges::max(words);
        cost.transactions += passes;
        cost.least += passes != 0 ? 1 : 0;
    }
    return cost;
}

} // namespace strideview

#include "app/steps/costs/warp_pattern.h"

#include <algorithm>
#include <map>
#include <set>

namespace strideview {
namespace {

constexpr std::size_t lanesInRequest = 32;

/// The allocation that a lane reaches, and its offset there.
using LanePlace = std::pair<std::uint32_t, std::uint64_t>;

std::optional<LanePlace> placeOfLane(const WarpRequest& request, std::size_t lane) {
    if (lane >= request.offsets.size() || request.offsets[lane] < 0) {
        return std::nullopt;
    }
    return LanePlace(lane < request.allocations.size() ? request.allocations[lane] : 0,
                     static_cast<std::uint64_t>(request.offsets[lane]));
}

/// No instruction moves more than 16 bytes a lane. The limit keeps a damaged trace from taking
/// long.
std::size_t bytesOfLane(const AccessCosts& access) {
    return std::clamp<std::size_t>(access.bytes, 1, 128);
}

std::size_t lanesServedTogether(const AccessCosts& access) {
    const auto sharedWith = [&](std::size_t bit) {
        return std::ranges::all_of(activeLanesOf(access.example), [&](std::size_t lane) {
            const std::optional<LanePlace> other = placeOfLane(access.example, lane ^ bit);
            return !other || other == placeOfLane(access.example, lane);
        });
    };
    if (access.bytes <= 4) {
        return lanesInRequest;
    }
    const std::size_t lanes = access.bytes <= 8 ? 16 : 8;
    return access.kind == AccessKind::Load && (sharedWith(1) || sharedWith(2)) ? 2 * lanes : lanes;
}

} // namespace

std::vector<std::size_t> activeLanesOf(const WarpRequest& request) {
    std::vector<std::size_t> lanes;
    for (std::size_t lane = 0; lane < lanesInRequest; ++lane) {
        if (placeOfLane(request, lane)) {
            lanes.push_back(lane);
        }
    }
    return lanes;
}

std::vector<SectorUse> sectorsUsedBy(const AccessCosts& access) {
    std::map<LanePlace, std::bitset<SectorUse::bytes>> used;
    for (const std::size_t lane : activeLanesOf(access.example)) {
        const auto [allocation, offset] = placeOfLane(access.example, lane).value();
        for (std::uint64_t byte = offset; byte < offset + bytesOfLane(access); ++byte) {
            used[{allocation, byte / SectorUse::bytes}].set(byte % SectorUse::bytes);
        }
    }
    std::vector<SectorUse> sectors;
    sectors.reserve(used.size());
    for (const auto& [place, bytes] : used) {
        sectors.push_back({place.first, place.second, bytes});
    }
    return sectors;
}

BankUse banksUsedBy(const AccessCosts& access) {
    BankUse use{.words = {}, .groupLanes = lanesServedTogether(access)};
    std::vector<std::set<LanePlace>> groups(lanesInRequest / use.groupLanes);
    for (const std::size_t lane : activeLanesOf(access.example)) {
        const auto [allocation, offset] = placeOfLane(access.example, lane).value();
        for (std::uint64_t byte = offset; byte < offset + bytesOfLane(access); ++byte) {
            groups[lane / use.groupLanes].emplace(allocation, byte / BankWord::bytes);
        }
    }
    for (const std::set<LanePlace>& words : groups) {
        std::array<std::size_t, BankWord::banks> depths{};
        for (const auto& [allocation, word] : words) {
            const std::size_t bank = word % BankWord::banks;
            const std::size_t depth = depths[bank]++;
            use.words.push_back({bank, use.passes + depth, depth > 0});
        }
        use.passes += std::ranges::max(depths);
    }
    return use;
}

} // namespace strideview

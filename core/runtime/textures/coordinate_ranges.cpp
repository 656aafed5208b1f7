#include "core/runtime/textures/coordinate_ranges.h"

#include "core/runtime/textures/texture_objects.h"
#include "core/runtime/textures/texture_reports.h"

#include <atomic>
#include <cmath>

namespace strideview::runtime {
namespace {

struct CoordinateRange {
    /// The fetch that comes first in the code, or null if there has been none.
    const Site* site = nullptr;
    std::array<float, 2> least{INFINITY, INFINITY};
    std::array<float, 2> most{-INFINITY, -INFINITY};
};

/// It stays empty in a replay.
auto& coordinateRanges = *new std::vector<CoordinateRange>;

template <class T, class Better>
void keepBetter(T& kept, T value, const Better& better) {
    const std::atomic_ref<T> shared(kept);
    for (T old = shared.load(std::memory_order_relaxed);
         better(value, old) && !shared.compare_exchange_weak(old, value);) {
    }
}

std::optional<CoordinateMistake> mistakeIn(const CoordinateRange& range, const Texture& texture,
                                           const Launch& launch) {
    // A smaller texture is often probed at odd places on purpose.
    constexpr std::int64_t leastTexels = 8;
    const auto [width, height, depth] = texture.size;
    const auto spans = [&range](std::size_t axis, std::int64_t texels) {
        return std::floor(range.least.at(axis)) == 0 &&
               std::floor(range.most.at(axis)) == static_cast<float>(texels - 1);
    };
    if (texture.sampling.normalizedCoords != 0) {
        return width >= leastTexels && spans(0, width) && spans(1, height)
                   ? std::optional(CoordinateMistake::CountTexels)
                   : std::nullopt;
    }
    if (width != height && height > 1 && spans(0, height) && spans(1, width)) {
        return CoordinateMistake::Swapped;
    }
    const auto spansUnit = [&range](std::size_t axis) {
        return range.least.at(axis) >= 0 && range.least.at(axis) < 0.2F &&
               range.most.at(axis) > 0.8F && range.most.at(axis) < 1;
    };
    return std::min(width, height) >= leastTexels && spansUnit(0) && spansUnit(1) &&
                   std::size_t{launch.block[0]} * launch.block[1] * launch.grid[0] *
                           launch.grid[1] >=
                       static_cast<std::size_t>(width * height) / 4
               ? std::optional(CoordinateMistake::Normalised)
               : std::nullopt;
}

} // namespace

void noteCoordinates(std::size_t texture, const Site& site, float x, float y) {
    if (texture >= coordinateRanges.size()) {
        return;
    }
    CoordinateRange& range = coordinateRanges[texture];
    keepBetter(range.site, &site, [](const Site* now, const Site* old) {
        return old == nullptr || now->number < old->number;
    });
    keepBetter(range.least[0], x, std::less());
    keepBetter(range.least[1], y, std::less());
    keepBetter(range.most[0], x, std::greater());
    keepBetter(range.most[1], y, std::greater());
}

void resetCoordinateRanges() {
    coordinateRanges.assign(textureTable().size(), {});
}

void judgeCoordinateRanges(Call& launch) {
    Session& session = launch.session();
    for (std::size_t index = 0; index < coordinateRanges.size() && !session.faulted; ++index) {
        const CoordinateRange& range = coordinateRanges[index];
        const Texture& texture = textureTable()[index];
        const std::optional<CoordinateMistake> mistake =
            range.site != nullptr ? mistakeIn(range, texture, *launch.step().launch) : std::nullopt;
        if (const TrackedAllocation* memory = session.memory.liveAt(texture.address);
            mistake && memory != nullptr && !memory->blame.byCall) {
            Report report = wrongCoordinates(*mistake, texture, range.most);
            report.place = session.sources.placeOf(range.site->file, range.site->line);
            launch.report(std::move(report));
        }
    }
}

} // namespace strideview::runtime

#include "core/formats/array_part.h"

#include "core/base/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

namespace strideview {
namespace {

constexpr std::size_t mostAxes = 3;

/// The numbers of the axes, from the end at which an index starts.
std::vector<std::size_t> leadingFirst(const ArrayEntry& array) {
    std::vector<std::size_t> order(array.axes.size());
    std::iota(order.begin(), order.end(), 0);
    if (array.indexedFromEnd) {
        std::ranges::reverse(order);
    }
    return order;
}

/// The same without spare axes of length 1. The innermost go first, so that one grey image of
/// 1 × 28 × 28 × 1 keeps its rows and columns.
std::vector<std::size_t> squeezed(const ArrayEntry& array) {
    std::vector<std::size_t> order = leadingFirst(array);
    for (std::size_t turn = order.size(); turn-- > 0 && order.size() > mostAxes;) {
        if (array.axes[order[turn]] == 1) {
            order.erase(order.begin() + static_cast<std::ptrdiff_t>(turn));
        }
    }
    return order;
}

std::vector<std::size_t> firstInStoredOrder(std::vector<std::size_t> order, std::size_t count) {
    order.resize(count);
    std::ranges::sort(order);
    return order;
}

} // namespace

std::size_t elementsOf(const std::vector<std::size_t>& axes) {
    return std::accumulate(axes.begin(), axes.end(), std::size_t{1}, saturatingMultiply);
}

std::vector<std::size_t> axesToChoose(const ArrayEntry& array) {
    const std::vector<std::size_t> order = squeezed(array);
    return firstInStoredOrder(order, order.size() - std::min(order.size(), mostAxes));
}

ArrayPart partOf(const ArrayEntry& array, const std::vector<std::size_t>& index) {
    const std::size_t rank = array.axes.size();
    ArrayPart part{array.axes, std::vector<std::optional<std::size_t>>(rank)};
    std::vector<std::size_t> chosen = axesToChoose(array);
    if (index.size() == chosen.size()) {
        std::ranges::fill(part.places, 0);
        for (const std::size_t axis : squeezed(array)) {
            part.places[axis].reset();
        }
    } else if (index.size() < rank && index.size() + mostAxes >= rank) {
        chosen = firstInStoredOrder(leadingFirst(array), index.size());
    } else {
        throw Error(fmt::format("--index has {}, and must leave one to three of the {} {} of the "
                                "array ({})",
                                counted(index.size(), "number"), rank, rank == 1 ? "axis" : "axes",
                                array.shapeText()));
    }
    for (std::size_t turn = 0; turn < index.size(); ++turn) {
        const std::size_t axis = chosen[turn];
        if (index[turn] >= array.axes[axis]) {
            throw Error(fmt::format("the index {} is past the end: axis {} of {} goes from 0 to {}",
                                    index[turn], axis, array.shapeText(), array.axes[axis] - 1));
        }
        part.places[axis] = index[turn];
    }
    return part;
}

Shape shapeOf(const ArrayPart& part) {
    std::vector<std::size_t> whole;
    for (std::size_t axis = 0; axis < part.axes.size(); ++axis) {
        if (!part.places[axis]) {
            whole.push_back(part.axes[axis]);
        }
    }
    return Shape::fromAxes(whole);
}

std::string subscriptsOf(const ArrayPart& part) {
    std::vector<std::string> words(part.places.size());
    std::ranges::transform(part.places, words.begin(),
                           [](const auto& place) { return place ? std::to_string(*place) : ":"; });
    return fmt::format("[{}]", fmt::join(words, ", "));
}

PartSpacing spacingOf(const ArrayPart& part, bool columnMajor) {
    std::size_t first = 0;
    std::optional<std::size_t> step;
    std::size_t stride = 1;
    for (std::size_t turn = 0; turn < part.axes.size(); ++turn) {
        const std::size_t axis = columnMajor ? turn : part.axes.size() - 1 - turn;
        first += part.places[axis].value_or(0) * stride;
        if (!step && !part.places[axis] && part.axes[axis] > 1) {
            step = stride;
        }
        stride *= part.axes[axis];
    }
    return {first, step.value_or(1)};
}

Hyperslab hyperslabOf(const ArrayPart& part, const std::array<std::size_t, 3>& first,
                      const std::array<std::size_t, 3>& lengths) {
    Hyperslab slab;
    std::size_t loop = mostAxes - shapeOf(part).rank;
    for (const std::optional<std::size_t>& place : part.places) {
        slab.first.push_back(place ? *place : first.at(loop));
        slab.lengths.push_back(place ? 1 : lengths.at(loop++));
    }
    return slab;
}

} // namespace strideview

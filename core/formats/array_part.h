#pragma once

#include "core/formats/arrays.h"
#include "core/matrix/shape.h"

#include <array>

namespace strideview {

/// How many elements an array of these axes has, or `tooLarge`.
std::size_t elementsOf(const std::vector<std::size_t>& axes);

/// The axes along which a place must be chosen to leave three. Axes of length 1 are dropped first,
/// so they need no choice.
std::vector<std::size_t> axesToChoose(const ArrayEntry& array);

/// The part at `index`, which has a place for each of axesToChoose(), or for as many of the leading
/// axes as leave one to three. Throws an Error if it does not fit the array.
ArrayPart partOf(const ArrayEntry& array, const std::vector<std::size_t>& index);

/// Of the axes that are taken whole.
Shape shapeOf(const ArrayPart& part);

/// "[2, :, :, :]"
std::string subscriptsOf(const ArrayPart& part);

/// Where a part's elements lie among those of its array. Since the chosen axes are all at one end,
/// they are evenly spaced.
struct PartSpacing {
    std::size_t first = 0;
    std::size_t step = 1;
};

PartSpacing spacingOf(const ArrayPart& part, bool columnMajor);

/// A box within an array, with a number for each of its axes.
struct Hyperslab {
    std::vector<std::size_t> first;
    std::vector<std::size_t> lengths;
};

/// Where in the array a box of the part is. The box is given by slice, row and column.
Hyperslab hyperslabOf(const ArrayPart& part, const std::array<std::size_t, 3>& first,
                      const std::array<std::size_t, 3>& lengths);

} // namespace strideview

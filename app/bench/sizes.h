#pragma once

#include "core/matrix/shape.h"

#include <string_view>

namespace strideview {

inline constexpr std::size_t mostSizes = 64;

/// Reads "256, 100x200, 3000x32x32": squares, rows by columns, and stacks. Throws an Error that
/// quotes what is wrong.
std::vector<Shape> parseSizes(std::string_view list);

} // namespace strideview

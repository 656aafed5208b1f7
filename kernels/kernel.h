#pragma once

#include "core/matrix/element_type.h"
#include "core/matrix/shape.h"

namespace strideview {

enum class Kernel : std::uint8_t { Copy, Transpose, Relax };

inline constexpr std::array allKernels{Kernel::Copy, Kernel::Transpose, Kernel::Relax};

std::string_view nameOf(Kernel kernel);
/// One sentence on what a launch does.
std::string_view purposeOf(Kernel kernel);
Shape resultShape(Kernel kernel, const Shape& input);
/// The type that the kernel needs its input in, and gives its result in.
ElementType workingType(Kernel kernel, ElementType input);

/// A thread for each element of the result; past CUDA's limits on a grid, for several.
struct LaunchGeometry {
    std::array<unsigned, 3> grid;
    std::array<unsigned, 3> block;

    static LaunchGeometry covering(std::size_t slices, std::size_t rows, std::size_t columns);
};

} // namespace strideview

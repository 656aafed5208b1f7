#pragma once

#include "core/matrix/element_type.h"
#include "core/matrix/shape.h"

namespace strideview {

class Matrix;
struct MatrixView;
struct Placement;
enum class Layout : std::uint8_t;

enum class Kernel : std::uint8_t { Copy, Transpose, Relax, RelaxRedBlack, RowBounds, Rotate, Fft };

inline constexpr std::array allKernels{
    Kernel::Copy,      Kernel::Transpose, Kernel::Relax, Kernel::RelaxRedBlack,
    Kernel::RowBounds, Kernel::Rotate,    Kernel::Fft};

std::string_view nameOf(Kernel kernel);
/// One sentence on what a launch does.
std::string_view purposeOf(Kernel kernel);
/// Whether it is run again and again on its own result, and has a change to measure.
bool sweeps(Kernel kernel);
Shape resultShape(Kernel kernel, const Shape& input);
/// The type that the kernel needs its input in, and gives its result in.
ElementType workingType(Kernel kernel, ElementType input);
/// In the input's layout, except that a kernel cannot write to a texture: there the result is
/// `stacked-pitched`.
Placement resultPlacement(Kernel kernel, const Placement& input);
/// Why `kernel` cannot run on `matrix` in `layout`, on any device; empty if it can.
std::string obstacleTo(Layout layout, Kernel kernel, const Matrix& matrix);

/// What a launch takes besides its matrices.
struct KernelArguments {
    /// Of the angle of `rotate`.
    double cosine = 1;
    double sine = 0;
    /// `relax-red-black` updates the cells whose row + column leaves this when divided by 2.
    unsigned parity = 0;

    /// Exact at the multiples of 90, where `rotate` then only moves elements.
    static KernelArguments turning(double degrees);
};

/// A thread for each element of the result; past CUDA's limits on a grid, for several.
struct LaunchGeometry {
    /// Of y and z.
    static constexpr std::size_t gridLimit = 65535;

    std::array<unsigned, 3> grid;
    std::array<unsigned, 3> block;

    static LaunchGeometry covering(std::size_t slices, std::size_t rows, std::size_t columns);
    /// Ragged rows share a few threads each, since most may be far shorter than the longest.
    static LaunchGeometry covering(const MatrixView& result);
};

} // namespace strideview

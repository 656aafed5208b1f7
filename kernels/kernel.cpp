#include "kernels/kernel.h"

#include "core/layout/layout.h"
#include "core/matrix/matrix.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <numbers>

namespace strideview {
namespace {

std::string obstacleToRowBounds(const Matrix& matrix) {
    if (isComplex(matrix.type())) {
        return "row-bounds needs real values: complex numbers have no minimum or maximum";
    }
    const std::vector<std::size_t>& starts = matrix.rowStarts();
    const auto empty = std::ranges::adjacent_find(starts);
    if (empty != starts.end() && kindOf(matrix.type()) != 'f') {
        return fmt::format("row {} is empty, so it has no minimum or maximum, and {} has no NaN to "
                           "stand for them",
                           empty - starts.begin(), nameOf(matrix.type()));
    }
    return {};
}

} // namespace

std::string_view nameOf(Kernel kernel) {
    constexpr std::array names{"copy",       "transpose", "relax", "relax-red-black",
                               "row-bounds", "rotate",    "fft"};
    return names.at(static_cast<std::size_t>(kernel));
}

std::string_view purposeOf(Kernel kernel) {
    constexpr std::array purposes{
        "Each thread copies one element, bit for bit.",
        "Each thread reads element [c][r] and writes it to [r][c].",
        "Each thread writes 0.2 × (its cell + the four neighbours); the border is copied as it is.",
        "Half of the inner cells, as on a chessboard, become 0.2 × (the cell + its four "
        "neighbours) "
        "in place. Those neighbours are all of the other colour, so no thread reads what another "
        "writes.",
        "Two threads walk along each row: one keeps its least element, the other its greatest.",
        "Each thread turns its own position back about the centre, and blends the four elements "
        "around that point. Outside the input they count as zero.",
        "One library call transforms every slice, along its rows and along its columns.",
    };
    return purposes.at(static_cast<std::size_t>(kernel));
}

bool sweeps(Kernel kernel) {
    return kernel == Kernel::Relax || kernel == Kernel::RelaxRedBlack;
}

Shape resultShape(Kernel kernel, const Shape& input) {
    if (kernel == Kernel::RowBounds) {
        return {input.slices, input.rows, 2, std::max<std::uint8_t>(input.rank, 2)};
    }
    return kernel == Kernel::Transpose ? input.transposed() : input;
}

ElementType workingType(Kernel kernel, ElementType input) {
    const bool calculates = sweeps(kernel) || kernel == Kernel::Rotate || kernel == Kernel::Fft;
    if (!calculates || isComplex(input)) {
        return input;
    }
    if (kernel == Kernel::Fft) {
        return input == ElementType::Float64 ? ElementType::Complex128 : ElementType::Complex64;
    }
    return input == ElementType::Float64 ? input : ElementType::Float32;
}

Placement resultPlacement(Kernel kernel, const Placement& input) {
    return {input.layout == Layout::StackedTexture ? Layout::StackedPitched : input.layout,
            resultShape(kernel, input.shape), input.type,
            kernel == Kernel::Copy ? input.rowStarts : nullptr};
}

std::string obstacleTo(Layout layout, Kernel kernel, const Matrix& matrix) {
    Placement input = placementOf(layout, matrix);
    input.type = workingType(kernel, matrix.type());
    if (std::string reason = input.obstacle(); !reason.empty()) {
        return reason;
    }
    if (matrix.isRagged() && kernel != Kernel::Copy && kernel != Kernel::RowBounds) {
        return fmt::format("{} needs rows of one length, and these differ; copy and row-bounds "
                           "work on ragged rows",
                           nameOf(kernel));
    }
    if (kernel == Kernel::RelaxRedBlack && layout == Layout::StackedTexture) {
        return "relax-red-black writes in place, and a kernel can only read a texture; use relax, "
               "or another layout than stacked-texture";
    }
    if (kernel == Kernel::RowBounds) {
        if (std::string reason = obstacleToRowBounds(matrix); !reason.empty()) {
            return reason;
        }
    }
    return resultPlacement(kernel, input).obstacle();
}

KernelArguments KernelArguments::turning(double degrees) {
    int quarters = 0;
    const double rest = std::remquo(degrees, 90.0, &quarters) * (std::numbers::pi / 180);
    KernelArguments arguments{std::cos(rest), std::sin(rest)};
    for (int turn = 0; turn < (quarters % 4 + 4) % 4; ++turn) {
        arguments = {-arguments.sine, arguments.cosine};
    }
    return arguments;
}

LaunchGeometry LaunchGeometry::covering(const MatrixView& result) {
    constexpr std::size_t threadsPerRaggedRow = 128;
    return covering(result.slices, result.rows,
                    result.isRagged() ? std::min(result.columns, threadsPerRaggedRow)
                                      : result.columns);
}

LaunchGeometry LaunchGeometry::covering(std::size_t slices, std::size_t rows, std::size_t columns) {
    constexpr unsigned blockColumns = 32; // a warp reads along a row
    constexpr unsigned blockRows = 8;

    return {{static_cast<unsigned>(divideRoundingUp(columns, blockColumns)),
             static_cast<unsigned>(std::min(divideRoundingUp(rows, blockRows), gridLimit)),
             static_cast<unsigned>(std::min(slices, gridLimit))},
            {blockColumns, blockRows, 1}};
}

} // namespace strideview

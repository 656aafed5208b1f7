// The plain rule looks up a row, and touches a cache line, for each element. Here a strip of the
// input's columns is read in tiles whose lines are used up while they are in the cache.

#include "kernels/arithmetic.h"
#include "kernels/row_bands.h"
#include "kernels/tuned/tuned_cpu.h"

namespace strideview {
namespace {

constexpr std::size_t stripColumns = 256;
constexpr std::size_t tileRows = 32;

template <class T>
void transposeStrip(const MatrixView& in, const MatrixView& out, std::size_t slice,
                    std::size_t firstColumn, const SimulatedReach& reach) {
    const std::size_t columns = std::min(stripColumns, in.columns - firstColumn);
    std::array<T*, stripColumns> to;
    for (std::size_t column = 0; column < columns; ++column) {
        to[column] = out.row<T>(slice, firstColumn + column, reach);
    }
    std::array<const T*, tileRows> from;
    for (std::size_t firstRow = 0; firstRow < in.rows; firstRow += tileRows) {
        const std::size_t rows = std::min(tileRows, in.rows - firstRow);
        for (std::size_t row = 0; row < rows; ++row) {
            from[row] = in.row<T>(slice, firstRow + row, reach) + firstColumn;
        }
        for (std::size_t column = 0; column < columns; ++column) {
            T* run = to[column] + firstRow;
            for (std::size_t row = 0; row < rows; ++row) {
                run[row] = from[row][column];
            }
        }
    }
}

} // namespace

void transposeTiled(SimulatedDevice& device, ElementType type, const MatrixView& in,
                    const MatrixView& out) {
    const std::size_t strips = divideRoundingUp(in.columns, stripColumns);
    visitElementType(type, [&](auto value) {
        forEachOn(device, in.slices * strips, isWorthThreads(in), [&](std::size_t strip) {
            transposeStrip<Bits<sizeof value>>(in, out, strip / strips,
                                               strip % strips * stripColumns, {&device});
        });
    });
}

} // namespace strideview

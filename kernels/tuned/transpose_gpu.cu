// In the plain kernel, the 32 threads of a warp read from 32 different rows. Here a block reads a
// tile along its rows into shared memory and writes it out along the result's rows, so that both
// sides of the copy use whole memory transactions.

#include "kernels/arithmetic.h"
#include "kernels/block_sum.h"
#include "kernels/tuned/slice_rows.h"
#include "kernels/tuned/tuned_gpu.h"

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array is host-only

namespace strideview {
namespace {

// Of the input. A tall tile gives long runs to write, which matters more than long runs to read.
constexpr unsigned tileRows = 64;
constexpr unsigned tileColumns = warpLanes;
constexpr unsigned blockWarps = 8;

/// The spare column puts the cells of a column into different banks.
template <class T>
using Tile = T[tileRows][tileColumns + 1];

/// Past the matrix's edges, the last row or column stands in, so that no load waits for a branch.
template <class T, bool Table>
__device__ void readTile(const MatrixView& in, std::size_t slice, std::size_t firstRow,
                         std::size_t firstColumn, Tile<T>& tile) {
    const SliceRows<T, Table> from(in, slice, firstRow);
    const auto last = static_cast<unsigned>(atMost<std::size_t>(in.rows - 1 - firstRow, tileRows));
    const std::size_t column = atMost(firstColumn + threadIdx.x, in.columns - 1);
    T cells[tileRows / blockWarps];
#pragma unroll
    for (unsigned pass = 0; pass < tileRows / blockWarps; ++pass) {
        cells[pass] = from[atMost(pass * blockWarps + threadIdx.y, last)][column];
    }
#pragma unroll
    for (unsigned pass = 0; pass < tileRows / blockWarps; ++pass) {
        tile[pass * blockWarps + threadIdx.y][threadIdx.x] = cells[pass];
    }
}

template <class T, bool Table>
__device__ void writeTile(const Tile<T>& tile, const MatrixView& out, std::size_t slice,
                          std::size_t firstRow, std::size_t firstColumn) {
    const SliceRows<T, Table> to(out, slice, firstRow);
    const auto last =
        static_cast<unsigned>(atMost<std::size_t>(out.rows - 1 - firstRow, tileColumns));
#pragma unroll
    for (unsigned pass = 0; pass < tileColumns / blockWarps; ++pass) {
        const unsigned row = pass * blockWarps + threadIdx.y;
        T* cells = to[atMost(row, last)] + firstColumn;
#pragma unroll
        for (unsigned run = 0; run < tileRows / warpLanes; ++run) {
            const unsigned column = run * warpLanes + threadIdx.x;
            if (row <= last && firstColumn + column < out.columns) {
                cells[column] = tile[column][row];
            }
        }
    }
}

/// Neighbouring blocks go along a row of the result.
template <class T, bool Table>
__global__ void transposeTiles(MatrixView in, MatrixView out, GridStart start) {
    __shared__ Tile<T> tile;
    const std::size_t slice = start.z + blockIdx.z;
    const std::size_t inRow = std::size_t{blockIdx.x} * tileRows;
    const std::size_t outRow = (start.y + blockIdx.y) * tileColumns;
    readTile<T, Table>(in, slice, inRow, outRow, tile);
    __syncthreads();
    writeTile<T, Table>(tile, out, slice, outRow, inRow);
}

} // namespace

cudaError_t launchTunedTranspose(ElementType type, const MatrixView& in, const MatrixView& out) {
    const dim3 block(warpLanes, blockWarps);
    visitElementType(type, [&](auto value) {
        using T = Bits<sizeof value>;
        const auto kernel = in.addressing == Addressing::RowTable ? transposeTiles<T, true>
                                                                  : transposeTiles<T, false>;
        coverGrid(divideRoundingUp(in.rows, tileRows), divideRoundingUp(in.columns, tileColumns),
                  in.slices,
                  [&](dim3 grid, GridStart start) { kernel<<<grid, block>>>(in, out, start); });
    });
    return cudaGetLastError();
}

} // namespace strideview

// NOLINTEND(modernize-avoid-c-arrays)

// A sweep moves as many bytes as a copy. The plain kernel has one cell's loads under way in each
// thread, too few to fill the memory bus. Here a thread has a patch of 8 rows by 2 columns: it
// issues all its loads first, and rows that it shares between its cells stay in registers.

#include "kernels/arithmetic.h"
#include "kernels/block_sum.h"
#include "kernels/tuned/slice_rows.h"
#include "kernels/tuned/tuned_gpu.h"

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array is host-only

namespace strideview {
namespace {

constexpr unsigned patchRows = 8;
constexpr unsigned patchColumns = 2;
constexpr unsigned warpColumns = warpLanes * patchColumns;
constexpr unsigned blockThreads = 256;
/// A block's changes are summed in the cells' own type, as most cards are slow at double precision,
/// and in units of this, so that the sum cannot overflow.
constexpr float changeUnit = 2 * patchRows * patchColumns * blockThreads;

/// Neighbours in a row, loaded or stored by one instruction.
template <class T, unsigned Width>
struct alignas(Width * sizeof(T)) CellPack {
    T at[Width];

    /// A cell's neighbour, or `outside` at that end of the pack.
    [[nodiscard]] __device__ T leftOf(unsigned cell, T outside) const {
        return cell == 0 ? outside : at[cell - 1];
    }
    [[nodiscard]] __device__ T rightOf(unsigned cell, T outside) const {
        return cell + 1 == Width ? outside : at[cell + 1];
    }
};

/// `patchRows` rows of a slice.
template <class T, bool Table>
class Strip {
public:
    __device__ Strip(const MatrixView& in, const MatrixView& out, std::size_t slice,
                     std::size_t firstRow)
        : m_from(in, slice, firstRow),
          m_to(out, slice, firstRow),
          m_columns(in.columns),
          m_top(firstRow == 0 ? 0 : -1),
          m_bottom(static_cast<int>(atMost<std::size_t>(in.rows - 1 - firstRow, patchRows))) {}

    /// Whether no row is a border, and each starts with a pack. Packed rows of an odd length do
    /// not.
    [[nodiscard]] __device__ bool isInnerAndAligned() const {
        if (m_top == 0 || m_bottom < rows) {
            return false;
        }
        std::uintptr_t bits = 0;
#pragma unroll
        for (int row = -1; row <= (Table ? rows : 0); ++row) {
            bits |= reinterpret_cast<std::uintptr_t>(m_from[row]);
            bits |= reinterpret_cast<std::uintptr_t>(m_to[row < 0 || row == rows ? 1 : row]);
        }
        return bits % sizeof(CellPack<T, patchColumns>) == 0;
    }

    /// Sweeps `Width` columns, all inside the matrix, and returns their changes in changeUnit.
    /// More than one column needs isInnerAndAligned().
    template <unsigned Width>
    [[nodiscard]] __device__ T sweep(std::size_t column) const {
        using Pack = CellPack<T, Width>;
        const int top = Width > 1 ? -1 : m_top;
        const int bottom = Width > 1 ? rows : m_bottom;
        const bool atLeft = column == 0;
        const bool atRight = column + Width == m_columns;
        Pack cells[rows + 2];
        T left[rows + 2];
        T right[rows + 2];
#pragma unroll
        for (int row = -1; row <= rows; ++row) {
            // Past the matrix's edges, the border row stands in.
            const T* from = m_from[row < 0 ? top : (row < bottom ? row : bottom)] + column;
            cells[row + 1] = *reinterpret_cast<const Pack*>(from);
            left[row + 1] = atLeft ? 0 : from[-1];
            right[row + 1] = atRight ? 0 : from[Width];
        }
        T* to[rows];
#pragma unroll
        for (int row = 0; row < rows; ++row) {
            to[row] = m_to[row < bottom ? row : bottom];
        }
        T change = 0;
#pragma unroll
        for (int row = 0; row < rows; ++row) {
            const Pack& before = cells[row + 1];
            Pack after = before;
#pragma unroll
            for (unsigned cell = 0; cell < Width; ++cell) {
                const bool first = cell == 0;
                const bool last = cell + 1 == Width;
                if (row > top && row < bottom && !(first && atLeft) && !(last && atRight)) {
                    after.at[cell] = relaxed(
                        before.at[cell], cells[row].at[cell], cells[row + 2].at[cell],
                        before.leftOf(cell, left[row + 1]), before.rightOf(cell, right[row + 1]));
                    change += fabs(after.at[cell] / changeUnit - before.at[cell] / changeUnit);
                }
            }
            if (row <= bottom) {
                *reinterpret_cast<Pack*>(to[row] + column) = after;
            }
        }
        return change;
    }

private:
    static constexpr int rows = patchRows;

    SliceRows<T, Table> m_from;
    SliceRows<T, Table> m_to;
    std::size_t m_columns;
    /// The first and the last row that can be read, counted from the strip's first.
    int m_top;
    int m_bottom;
};

/// Unbounded, the float kernel takes 72 registers, and only three blocks fit a multiprocessor.
template <class T, bool Table>
__global__ void __launch_bounds__(blockThreads, sizeof(T) == 4 ? 4 : 2)
    relaxPatches(MatrixView in, MatrixView out, GridStart start, double* change) {
    const unsigned lane = threadIdx.x % warpLanes;
    const std::size_t first =
        (std::size_t{blockIdx.x} * blockDim.x + threadIdx.x - lane) * patchColumns;
    const std::size_t row = ((start.y + blockIdx.y) * blockDim.y + threadIdx.y) * patchRows;
    T sum = 0;
    if (row < in.rows) {
        const Strip<T, Table> strip(in, out, start.z + blockIdx.z, row);
        if (first + warpColumns <= in.columns && strip.isInnerAndAligned()) {
            sum = strip.template sweep<patchColumns>(first + std::size_t{lane} * patchColumns);
        } else {
#pragma unroll
            for (unsigned offset = 0; offset < warpColumns; offset += warpLanes) {
                if (first + offset + lane < in.columns) {
                    sum += strip.template sweep<1>(first + offset + lane);
                }
            }
        }
    }
    if (change != nullptr) {
        addForBlock(sum, change, changeUnit);
    }
}

template <class T>
void launch(const MatrixView& in, const MatrixView& out, double* change) {
    const std::size_t across = divideRoundingUp(in.columns, patchColumns);
    const unsigned width = across > 64 ? 128 : (across > warpLanes ? 64 : warpLanes);
    const dim3 block(width, blockThreads / width);
    const auto kernel =
        in.addressing == Addressing::RowTable ? relaxPatches<T, true> : relaxPatches<T, false>;
    coverGrid(divideRoundingUp(across, block.x),
              divideRoundingUp(in.rows, std::size_t{block.y} * patchRows), in.slices,
              [&](dim3 grid, GridStart start) { kernel<<<grid, block>>>(in, out, start, change); });
}

} // namespace

cudaError_t launchTunedRelax(ElementType type, const MatrixView& in, const MatrixView& out,
                             double* change) {
    if (type == ElementType::Float32) {
        launch<float>(in, out, change);
    } else {
        launch<double>(in, out, change);
    }
    return cudaGetLastError();
}

} // namespace strideview

// NOLINTEND(modernize-avoid-c-arrays)

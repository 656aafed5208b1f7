// A block takes each share of a reduction. Long rows of float32, the usual case, have kernels of
// their own, which load four cells at a time and do without double-precision arithmetic.

#include "kernels/inspect/bin_edges.h"
#include "kernels/inspect/reduce_gpu.h"

#include <algorithm>
#include <cuda_runtime.h>

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array is host-only

namespace strideview {
namespace {

constexpr unsigned lanes = 256;

/// The kernels for floats take one row at a time, so shorter rows would leave most threads idle.
bool hasLongFloatRows(const CellField& field) {
    return field.isFloat32() && field.matrix.view.columns >= lanes;
}

/// The threads of a block together call `visit` once for each of `count` floats.
template <class Visit>
__device__ void visitFloats(const float* cells, std::size_t count, const Visit& visit) {
    // The cells before the first aligned group of four, and after the last, are read singly.
    const std::size_t unaligned = (4 - reinterpret_cast<std::uintptr_t>(cells) / 4 % 4) % 4;
    const std::size_t head = unaligned < count ? unaligned : count;
    const std::size_t groupCount = (count - head) / 4;
    if (threadIdx.x < count - 4 * groupCount) {
        visit(cells[threadIdx.x < head ? threadIdx.x : threadIdx.x + 4 * groupCount]);
    }
    // A thread starts several loads before it uses any, which keeps the memory busy.
    constexpr std::size_t loads = 4;
    const auto* groups = reinterpret_cast<const float4*>(cells + head);
    for (std::size_t first = threadIdx.x; first < groupCount; first += loads * lanes) {
        float4 loaded[loads];
#pragma unroll
        for (std::size_t load = 0; load < loads; ++load) {
            const std::size_t group = first + load * lanes;
            loaded[load] = group < groupCount ? __ldg(groups + group) : float4{};
        }
#pragma unroll
        for (std::size_t load = 0; load < loads; ++load) {
            if (first + load * lanes < groupCount) {
                visit(loaded[load].x);
                visit(loaded[load].y);
                visit(loaded[load].z);
                visit(loaded[load].w);
            }
        }
    }
}

/// The same for the cells of the block's share.
template <class Tally, class Visit>
__device__ void visitFloatShare(const Reduction<Tally>& reduction, const Visit& visit) {
    const MatrixView& view = reduction.field.matrix.view;
    const std::size_t start = reduction.startOf(blockIdx.x);
    const std::size_t end = reduction.startOf(blockIdx.x + 1);
    for (std::size_t row = start / view.columns; row * view.columns < end; ++row) {
        const std::size_t rowStart = row * view.columns;
        const std::size_t length = view.columnsOf(row % view.rows);
        const std::size_t first = start > rowStart ? start - rowStart : 0;
        const std::size_t stop = end - rowStart < length ? end - rowStart : length;
        if (first < stop) {
            visitFloats(view.row<float>(row / view.rows, row % view.rows) + first, stop - first,
                        visit);
        }
    }
}

/// Merges what the threads of a block have found, and stores it as the tally of their share.
template <class Tally>
__device__ void storeMerged(const Tally& found, Tally* tallies) {
    // Words, because what is shared can have no constructor.
    constexpr std::size_t wordCount = lanes * sizeof(Tally) / sizeof(double);
    __shared__ double words[wordCount];
    auto* own = reinterpret_cast<Tally*>(words) + threadIdx.x;
    *own = found;
    for (unsigned distance = lanes / 2; distance > 0; distance /= 2) {
        __syncthreads();
        if (threadIdx.x < distance) {
            own->merge(own[distance]);
        }
    }
    if (threadIdx.x == 0) {
        tallies[blockIdx.x] = *own;
    }
}

template <class Tally, bool Float32>
__global__ void reduce(Reduction<Tally> reduction, Tally* tallies) {
    if constexpr (Float32) { // so that the code for everything else is left out
        reduction.field.matrix.type = ElementType::Float32;
        reduction.field.subtrahend = {};
    }
    storeMerged(reduction.tally(blockIdx.x, threadIdx.x, lanes, DirectReach{}), tallies);
}

__global__ void findFloatRange(Reduction<RangeTally> reduction, RangeTally* tallies) {
    float low = INFINITY;
    float high = -INFINITY;
    float least = INFINITY;
    unsigned nonFinite = 0;
    visitFloatShare(reduction, [&](float number) {
        if (fabsf(number) < INFINITY) {
            low = fminf(low, number);
            high = fmaxf(high, number);
            least = number == 0 ? least : fminf(least, fabsf(number));
        } else {
            ++nonFinite;
        }
    });
    storeMerged(RangeTally{low, high, least, nonFinite}, tallies);
}

/// The counts of one block. Bins of its own would not fit a thread's registers, so they are in
/// shared memory. Each lane of a warp counts in a bank of its own, so no two wait for each other.
struct SharedBins {
    static constexpr unsigned banks = 32;

    // A share has fewer than 2^32 cells in any matrix under 4 TB.
    unsigned counts[HistogramTally::binCount][banks];

    __device__ void clear() {
        for (unsigned bin = threadIdx.x / banks; bin < HistogramTally::binCount;
             bin += lanes / banks) {
            counts[bin][threadIdx.x % banks] = 0;
        }
        __syncthreads();
    }

    __device__ void count(int bin) { atomicAdd(&counts[bin][threadIdx.x % banks], 1U); }

    __device__ void addTo(HistogramTally& total) const {
        using Count = unsigned long long;
        static_assert(sizeof(Count) == sizeof(std::size_t));
        __syncthreads();
        if (const unsigned bin = threadIdx.x; bin < HistogramTally::binCount) {
            Count sum = 0;
            for (unsigned bank = 0; bank < banks; ++bank) {
                sum += counts[bin][(bin + bank) % banks];
            }
            atomicAdd(reinterpret_cast<Count*>(&total.bins[bin]), sum);
        }
    }
};

__global__ void countBins(Reduction<HistogramTally> reduction, HistogramTally* total) {
    __shared__ SharedBins bins;
    bins.clear();
    reduction.visitShare(
        blockIdx.x, threadIdx.x, lanes, DirectReach{},
        [&](std::size_t /*cell*/, const CellValue& value, const CellValue& /*other*/) {
            HistogramTally::sort(reduction.question, partOf(value, reduction.field.part()),
                                 [](int bin) { bins.count(bin); });
        });
    bins.addTo(*total);
}

__global__ void countFloatBins(Reduction<HistogramTally> reduction,
                               const __grid_constant__ BinEdges given, HistogramTally* total) {
    __shared__ SharedBins bins;
    // A parameter is slow to read where the lanes of a warp want different parts of it.
    __shared__ BinEdges edges;
    if (threadIdx.x <= BinEdges::binCount) {
        edges.starts[threadIdx.x] = given.starts[threadIdx.x];
    }
    bins.clear();
    visitFloatShare(reduction, [&](float number) {
        if (given.covers(number)) {
            bins.count(edges.binOf(number, given.guess(number)));
        }
    });
    bins.addTo(*total);
}

} // namespace

int launchReduction(const Reduction<RangeTally>& reduction, RangeTally* tallies) {
    auto* kernel = hasLongFloatRows(reduction.field) ? findFloatRange : reduce<RangeTally, false>;
    kernel<<<static_cast<unsigned>(reduction.shares), lanes>>>(reduction, tallies);
    return cudaGetLastError();
}

int launchReduction(const Reduction<FlawTally>& reduction, FlawTally* tallies) {
    auto* kernel = reduction.field.isFloat32() ? reduce<FlawTally, true> : reduce<FlawTally, false>;
    kernel<<<static_cast<unsigned>(reduction.shares), lanes>>>(reduction, tallies);
    return cudaGetLastError();
}

int launchReduction(Reduction<HistogramTally> reduction, HistogramTally* total) {
    // The shares leave no trace in the total. Smaller ones keep the GPU full until nearer the end.
    constexpr std::size_t mostBlocks = 4096;
    constexpr std::size_t cellsPerBlock = 16'384;
    reduction.shares =
        std::max(reduction.shares, std::min(reduction.cells / cellsPerBlock, mostBlocks));
    const auto blocks = static_cast<unsigned>(reduction.shares);
    const Scale& scale = reduction.question;
    cudaMemsetAsync(total, 0, sizeof *total);
    if (hasLongFloatRows(reduction.field) && std::isfinite(scale.low) &&
        std::isfinite(scale.high)) {
        countFloatBins<<<blocks, lanes>>>(reduction, BinEdges::of(scale), total);
    } else {
        countBins<<<blocks, lanes>>>(reduction, total);
    }
    return cudaGetLastError();
}

} // namespace strideview

// NOLINTEND(modernize-avoid-c-arrays)

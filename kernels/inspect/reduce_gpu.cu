#include "kernels/inspect/reduce_gpu.h"

#include <cuda_runtime_api.h>

namespace strideview {
namespace {

constexpr unsigned lanes = 256;

/// A block for each share.
template <class Tally>
__device__ void tallyShare(const Reduction<Tally>& reduction, Tally* tallies) {
    // Words, because what is shared can have no constructor.
    constexpr std::size_t wordCount = lanes * sizeof(Tally) / sizeof(double);
    __shared__ double words[wordCount]; // NOLINT(modernize-avoid-c-arrays): std::array is host-only
    auto* own = reinterpret_cast<Tally*>(words) + threadIdx.x;
    *own = reduction.tally(blockIdx.x, threadIdx.x, lanes, DirectReach{});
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

/// Bins of its own would not fit a thread's registers, so the block counts into one shared set.
__device__ void tallyShare(const Reduction<HistogramTally>& reduction, HistogramTally* tallies) {
    // A share has fewer than 2^32 cells in any matrix under 4 TB.
    __shared__ unsigned bins[HistogramTally::binCount]; // NOLINT(modernize-avoid-c-arrays)
    if (threadIdx.x < HistogramTally::binCount) {
        bins[threadIdx.x] = 0;
    }
    __syncthreads();
    reduction.visitShare(
        blockIdx.x, threadIdx.x, lanes, DirectReach{},
        [&](std::size_t /*cell*/, const CellValue& value, const CellValue& /*other*/) {
            HistogramTally::sort(reduction.question, partOf(value, reduction.field.part()),
                                 [](int bin) { atomicAdd(&bins[bin], 1U); });
        });
    __syncthreads();
    if (threadIdx.x < HistogramTally::binCount) {
        tallies[blockIdx.x].bins[threadIdx.x] = bins[threadIdx.x];
    }
}

template <class Tally, bool Float32>
__global__ void reduce(Reduction<Tally> reduction, Tally* tallies) {
    if constexpr (Float32) { // so that the code for everything else is left out
        reduction.field.matrix.type = ElementType::Float32;
        reduction.field.subtrahend = {};
    }
    tallyShare(reduction, tallies);
}

/// A block for each histogram, and a thread for each bin.
__global__ void mergeIntoFirst(HistogramTally* tallies) {
    using Count = unsigned long long;
    static_assert(sizeof(Count) == sizeof(std::size_t));
    if (blockIdx.x > 0) {
        atomicAdd(reinterpret_cast<Count*>(&tallies->bins[threadIdx.x]),
                  Count{tallies[blockIdx.x].bins[threadIdx.x]});
    }
}

} // namespace

int launchMerge(HistogramTally* tallies, std::size_t count) {
    mergeIntoFirst<<<static_cast<unsigned>(count), HistogramTally::binCount>>>(tallies);
    return cudaGetLastError();
}

template <class Tally>
int launchReduction(const Reduction<Tally>& reduction, Tally* tallies) {
    const auto blocks = static_cast<unsigned>(reduction.shares);
    auto* kernel = reduction.field.isFloat32() ? reduce<Tally, true> : reduce<Tally, false>;
    kernel<<<blocks, lanes>>>(reduction, tallies);
    return cudaGetLastError();
}

template int launchReduction(const Reduction<RangeTally>&, RangeTally*);
template int launchReduction(const Reduction<HistogramTally>&, HistogramTally*);
template int launchReduction(const Reduction<FlawTally>&, FlawTally*);

} // namespace strideview

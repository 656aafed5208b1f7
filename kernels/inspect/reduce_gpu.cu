#include "kernels/inspect/reduce_gpu.h"

#include <cuda_runtime_api.h>

namespace strideview {
namespace {

/// As many as have room for a tally each in shared memory.
template <class Tally>
constexpr unsigned lanes = sizeof(Tally) > 128 ? 64 : 256;

/// A block for each share.
template <class Tally>
__global__ void reduce(Reduction<Tally> reduction, Tally* tallies) {
    // Words, because what is shared can have no constructor.
    constexpr std::size_t wordCount = lanes<Tally> * sizeof(Tally) / sizeof(double);
    __shared__ double words[wordCount]; // NOLINT(modernize-avoid-c-arrays): std::array is host-only
    auto* own = reinterpret_cast<Tally*>(words) + threadIdx.x;
    *own = reduction.tally(blockIdx.x, threadIdx.x, lanes<Tally>, DirectReach{});
    for (unsigned distance = lanes<Tally> / 2; distance > 0; distance /= 2) {
        __syncthreads();
        if (threadIdx.x < distance) {
            own->merge(own[distance]);
        }
    }
    if (threadIdx.x == 0) {
        tallies[blockIdx.x] = *own;
    }
}

} // namespace

template <class Tally>
int launchReduction(const Reduction<Tally>& reduction, Tally* tallies) {
    const auto blocks = static_cast<unsigned>(reduction.shares);
    const unsigned threads = lanes<Tally>;
    reduce<Tally><<<blocks, threads>>>(reduction, tallies);
    return cudaGetLastError();
}

template int launchReduction(const Reduction<RangeTally>&, RangeTally*);
template int launchReduction(const Reduction<HistogramTally>&, HistogramTally*);
template int launchReduction(const Reduction<FlawTally>&, FlawTally*);

} // namespace strideview

// Names, overloads and declarations that nvcc accepts, and that few programs use.
#include <cooperative_groups.h>
#include <cstdio>
#include <math_constants.h>
#include <omp.h>

namespace cg = cooperative_groups;

int min(int, int);

// cooperative_groups.h has no function of this name.
__device__ int reduce(cg::thread_group team, const int* cells, int extra) {
    return cells[team.thread_rank()] + extra;
}

struct alignas(16) Wide {
    long long low, high;
};

__device__ float4 sums;
__device__ long long bits = 6;
__device__ Wide wide = {1, 2};

__global__ void __launch_bounds__(32, 2) groups() {
    __device__ __shared__ int cells[32];
    cells[cg::thread_block::thread_rank()] = threadIdx.x;
    cg::thread_block::sync();
    const auto tile = cg::tiled_partition<32>(cg::this_thread_block());
    const int4 other = tile.shfl_xor(make_int4(threadIdx.x, 1, 2, 3), 1);
    const int own = reduce(cg::tiled_partition(cg::this_thread_block(), 16), cells, 2);
    const auto thirds = cg::labeled_partition(tile, (int)threadIdx.x % 3);
    const auto halves = cg::binary_partition(tile, threadIdx.x < 10);
    if (cg::this_grid().thread_index().x == 20) {
        printf("%d %d %d, %d of %d, %d of %d\n", other.x, other.w, own, (int)thirds.thread_rank(),
               (int)thirds.size(), (int)halves.thread_rank(), (int)halves.size());
    }
}

__global__ void numbers(float one) {
    int quotient;
    float whole;
    const float sides[] = {3 * one, 4};
    const double rest = remquo(5.0 * one, 3.0, &quotient);
    const float part = std::modf(2.5f * one, &whole);
    printf("%g %d %g %g %g %.5g %.5g\n", rest, quotient, part, whole, normf(2, sides),
           cyl_bessel_i0(1.0 * one), CUDART_LN2_F);
    printf("%d %d %x\n", (int)sizeof rsqrt(one), __isnanf(one),
           __nv_bswap32(0x01020304 * (int)one));
    atomicOr(&bits, 9ll);
    printf("%lld\n", atomicXor(&bits, 1ll));
#if __CUDA_ARCH__ >= 900
    atomicAdd(&sums, make_float4(1, 2, 3, 4));
    atomicCAS(&wide, Wide{1, 2}, Wide{3, 4});
    printf("%g %lld\n", atomicAdd(&sums, float4{}).w, atomicExch(&wide, Wide{}).high);
#else
    printf("4 4\n");
#endif
}

int main() {
    int total = 0;
#pragma omp parallel for reduction(+ : total)
    for (int i = 0; i < 10; ++i) {
        total += i;
    }
    cudaEvent_t event;
    cudaEventCreate(&event);
    cudaFuncSetAttribute(groups, cudaFuncAttributePreferredSharedMemoryCarveout,
                         cudaSharedmemCarveoutMaxShared);
    groups<<<1, 32>>>();
    numbers<<<1, 1>>>(1);
    cudaEventRecordWithFlags(event, 0, cudaEventRecordDefault);
    cudaEventSynchronize(event);
    cudaDeviceSynchronize();
    printf("%d %d %s\n", total, min(5, 4), cudaGetErrorName(cudaErrorPeerAccessAlreadyEnabled));
}

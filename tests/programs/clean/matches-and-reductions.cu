// A warp's matches and reductions, over all of its lanes and over some, and the remaining votes.
#include <cstdio>

#if __CUDA_ARCH__ >= 800
#define REDUCE(name, lanes, value, result) __reduce_##name##_sync(lanes, value)
#else
// Before Ampere a GPU has no reductions, so there the same numbers are made from shuffles.
#define REDUCE(name, lanes, value, result) fold(lanes, value, [](auto a, auto b) { return result; })
template <class T, class Operation>
__device__ T fold(unsigned lanes, T value, Operation operation) {
    T total = __shfl_sync(lanes, value, __ffs(lanes) - 1);
    for (unsigned rest = lanes & (lanes - 1); rest != 0; rest &= rest - 1) {
        total = operation(total, __shfl_sync(lanes, value, __ffs(rest) - 1));
    }
    return total;
}
#endif

const int columns = 15;

__global__ void probe(unsigned* out) {
    const unsigned all = 0xffffffff;
    const int lane = threadIdx.x;
    unsigned* mine = out + lane * columns;
    mine[0] = __activemask();
    mine[1] = __match_any_sync(all, lane / 4);
    mine[2] = __match_any_sync(all, (long long)(lane % 3) << 40);
    int same, differ;
    mine[3] = __match_all_sync(all, 2.5f, &same);
    mine[4] = __match_all_sync(all, lane / 31, &differ);
    mine[5] = (same != 0) * 16 + (differ != 0);
    mine[6] = (__uni_sync(all, lane > 40) != 0) * 16 + (__uni_sync(all, lane > 4) != 0);
    mine[7] = REDUCE(add, all, lane, a + b);
    mine[8] = REDUCE(min, all, lane - 5, min(a, b));
    mine[9] = REDUCE(max, all, lane - 5, max(a, b));
    mine[10] = REDUCE(max, all, lane - 5u, max(a, b));
    // Each group of four lanes reduces by itself.
    const unsigned four = mine[1];
    mine[11] = REDUCE(add, four, lane, a + b);
    mine[12] = REDUCE(and, four, lane + 0u, (a & b));
    mine[13] = REDUCE(or, four, 1u << lane / 2, a | b);
    mine[14] = REDUCE(xor, four, 3u << lane % 4, a ^ b);
}

int main() {
    unsigned* out;
    cudaMallocManaged(&out, 32 * columns * sizeof(unsigned));
    probe<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    for (int lane : {0, 13, 31}) {
        for (int k = 0; k < columns; ++k) {
            printf("%x%c", out[lane * columns + k], k + 1 < columns ? ' ' : '\n');
        }
    }
    cudaFree(out);
    return 0;
}

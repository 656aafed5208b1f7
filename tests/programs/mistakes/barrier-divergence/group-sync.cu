// A block's group is synchronised inside a bounds check.
#include <cooperative_groups.h>
#include <cstdio>

namespace cg = cooperative_groups;

__global__ void shift(int* out, int n) {
    cg::thread_block block = cg::this_thread_block();
    __shared__ int s[64];
    int t = block.thread_rank();
    if (t < n) {
        s[t] = t * t;
#ifndef FIXED
        block.sync(); // expect: error barrier-divergence
#endif
    }
    block.sync(); // expect: error barrier-divergence
    if (t < n) {
        out[t] = s[(t + 1) % n];
    }
}

int main() {
    const int n = 50;
    int* out;
    cudaMallocManaged(&out, n * sizeof(int));
    shift<<<1, 64>>>(out, n);
    cudaDeviceSynchronize();
    printf("%d\n", out[6]);
    cudaFree(out);
    return 0;
}

// One warp hands data to another, and each block to the next, by a fence and an atomic flag.
#include <cstdio>

__global__ void withinBlock(int* out) {
    __shared__ int ready, message;
    if (threadIdx.x == 0) {
        ready = 0;
    }
    __syncthreads();
    if (threadIdx.x == 32) {
        message = 42;
        __threadfence_block();
        atomicExch(&ready, 1);
    } else if (threadIdx.x == 0) {
        while (atomicAdd(&ready, 0) == 0) {
        }
        __threadfence_block();
        *out = message;
    }
}

__device__ int tickets, turn;

__global__ void chain(int* sums) {
    int me = atomicAdd(&tickets, 1);
    while (atomicAdd(&turn, 0) != me) {
    }
    __threadfence();
    sums[me + 1] = sums[me] + me;
    __threadfence();
    atomicAdd(&turn, 1);
}

int main() {
    int* d;
    cudaMalloc(&d, 6 * sizeof(int));
    withinBlock<<<1, 64>>>(d);
    chain<<<5, 1>>>(d);
    int out[6];
    cudaMemcpy(out, d, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d %d\n", out[0], out[5]);
    cudaFree(d);
    return 0;
}

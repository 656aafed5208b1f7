// The last warp of a reduction relies on lockstep.
#include <cstdio>

__device__ void warpReduce(volatile int* s, int t) {
    for (int step = 32; step > 0; step /= 2) {
#ifdef FIXED
        int sum = s[t] + s[t + step];
        __syncwarp();
        s[t] = sum;
        __syncwarp();
#else
        s[t] += s[t + step]; // expect: warning race
#endif
    }
}

__global__ void reduce(int* out) {
    __shared__ int s[64];
    s[threadIdx.x] = threadIdx.x + 1;
    __syncthreads();
    if (threadIdx.x < 32) {
        warpReduce(s, threadIdx.x);
    }
    if (threadIdx.x == 0) {
        *out = s[0];
    }
}

int main() {
    int* d;
    cudaMalloc(&d, sizeof(int));
    reduce<<<1, 64>>>(d);
    int out;
    cudaMemcpy(&out, d, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d\n", out);
    cudaFree(d);
    return 0;
}

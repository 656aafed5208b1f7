// Each branch has a barrier of its own.
#include <cstdio>

__global__ void swapPairs(int* out) {
    __shared__ int s[64];
    int t = threadIdx.x;
#ifdef FIXED
    s[t] = t % 2 ? -t : t;
    __syncthreads();
#else
    if (t % 2) {
        s[t] = -t;
        __syncthreads(); // expect: error barrier-divergence
    } else {
        s[t] = t;
        __syncthreads(); // expect: error barrier-divergence
    }
#endif
    out[t] = s[t ^ 1];
}

int main() {
    int out[64];
    int* d;
    cudaMalloc(&d, sizeof out);
    swapPairs<<<1, 64>>>(d);
    cudaMemcpy(out, d, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d %d\n", out[62], out[63]);
    cudaFree(d);
    return 0;
}

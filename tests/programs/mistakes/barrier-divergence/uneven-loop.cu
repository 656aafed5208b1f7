// Some threads make one round more of a loop with a barrier.
#include <iostream>

__global__ void total(int n, int* out) {
    __shared__ int sums[32];
    int t = threadIdx.x;
    sums[t] = 0;
#ifdef FIXED
    int end = (n + 31) / 32 * 32;
#else
    int end = n;
#endif
    for (int i = t; i < end; i += 32) {
        sums[t] += i < n ? i : 0;
        __syncthreads(); // expect: error barrier-divergence
    }
    __syncthreads(); // expect: error barrier-divergence
    if (t == 0) {
        *out = 0;
        for (int k = 0; k < 32; ++k) {
            *out += sums[k];
        }
    }
}

int main() {
    int* d;
    cudaMalloc(&d, sizeof(int));
    total<<<1, 32>>>(50, d);
    int out;
    cudaMemcpy(&out, d, sizeof out, cudaMemcpyDeviceToHost);
    std::cout << out << std::endl;
    cudaFree(d);
    return 0;
}

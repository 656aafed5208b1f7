// A reduction's barrier is inside the guard, and the idle threads wait at the next.
#include <cstdio>

__global__ void reduce(float* out) {
    __shared__ float s[64];
    int t = threadIdx.x;
    s[t] = t;
    __syncthreads();
    for (int step = 32; step > 0; step >>= 1) {
        if (t < step) {
            s[t] += s[t + step];
#ifndef FIXED
            __syncthreads(); // expect: error barrier-divergence
#endif
        }
#ifdef FIXED
        __syncthreads();
#endif
    }
    __syncthreads(); // expect: error barrier-divergence
    out[t] = t / s[0];
}

int main() {
    float* out;
    cudaMallocManaged(&out, 64 * sizeof(float));
    reduce<<<1, 64>>>(out);
    cudaDeviceSynchronize();
    printf("%.4f\n", out[63]);
    cudaFree(out);
    return 0;
}

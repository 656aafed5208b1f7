// A copy between device buffers is called an upload, which the GPU lets pass.
#include <cstdio>

__global__ void ramp(int* v) {
    v[threadIdx.x] = threadIdx.x;
}

int main() {
    int out[12];
    int *d_now, *d_old;
    cudaMalloc(&d_now, sizeof out);
    cudaMalloc(&d_old, sizeof out);
    ramp<<<1, 12>>>(d_now);
#ifdef FIXED
    cudaMemcpy(d_old, d_now, sizeof out, cudaMemcpyDeviceToDevice);
#else
    cudaMemcpy(d_old, d_now, sizeof out, cudaMemcpyHostToDevice); // expect: warning copy-direction
#endif
    cudaMemcpy(out, d_old, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d\n", out[11]);
    cudaFree(d_now);
    cudaFree(d_old);
    return 0;
}

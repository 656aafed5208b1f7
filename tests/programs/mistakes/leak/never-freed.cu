// The device buffer is never freed.
#include <cstdio>

__global__ void ramp(int* v) {
    v[threadIdx.x] = threadIdx.x;
}

int main() {
    int out[8];
    int* d;
    cudaMalloc((void**)&d, sizeof out); // expect: warning leak
    ramp<<<1, 8>>>(d);
    cudaMemcpy(out, d, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d\n", out[7]);
#ifdef FIXED
    cudaFree(d);
#endif
    return 0;
}

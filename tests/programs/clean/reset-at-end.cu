// cudaDeviceReset releases what the program did not free.
#include <cstdio>

__global__ void ramp(int* v) {
    v[threadIdx.x] = threadIdx.x * 7;
}

int main() {
    for (int round = 0; round < 2; ++round) {
        int *d, *h, *m;
        cudaSetDevice(0);
        cudaMalloc(&d, 8 * sizeof(int));
        cudaMallocHost(&h, 8 * sizeof(int));
        cudaMallocManaged(&m, 8 * sizeof(int));
        ramp<<<1, 8>>>(d);
        ramp<<<1, 8>>>(m);
        cudaMemcpy(h, d, 8 * sizeof(int), cudaMemcpyDeviceToHost);
        printf("%d %d\n", h[7 - round], m[1]);
        if (cudaDeviceReset() != cudaSuccess) {
            return 1;
        }
    }
    return 0;
}

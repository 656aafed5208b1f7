// Every thread adds to one total without an atomic.
#include <cstdio>

__global__ void sum(const int* v, int* total) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    atomicAdd(total, v[i]);
#else
    *total += v[i]; // expect: error race
#endif
}

int main() {
    int v[64];
    for (int i = 0; i < 64; ++i) {
        v[i] = i + 1;
    }
    int *d_v, *d_total;
    cudaMalloc(&d_v, sizeof v);
    cudaMalloc(&d_total, sizeof(int));
    cudaMemcpy(d_v, v, sizeof v, cudaMemcpyHostToDevice);
    cudaMemset(d_total, 0, sizeof(int));
    sum<<<2, 32>>>(d_v, d_total);
    int total;
    cudaMemcpy(&total, d_total, sizeof total, cudaMemcpyDeviceToHost);
    printf("%d\n", total);
    cudaFree(d_v);
    cudaFree(d_total);
    return 0;
}

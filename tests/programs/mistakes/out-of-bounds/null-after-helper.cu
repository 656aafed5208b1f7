// A helper allocates into its own copy of the pointer, so the kernel gets null.
#include <cstdio>

#ifdef FIXED
void allocate(int*& p, int n) {
    cudaMalloc(&p, n * sizeof(int));
}
#else
void allocate(int* p, int n) {
    cudaMalloc(&p, n * sizeof(int));
}
#endif

__global__ void ramp(int* v) {
    v[threadIdx.x] = threadIdx.x; // expect: error out-of-bounds
}

int main() {
    int* d = NULL;
    allocate(d, 8);
    ramp<<<1, 8>>>(d);
    int out[8] = {};
    cudaMemcpy(out, d, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d\n", out[7]);
    cudaFree(d);
    return 0;
}

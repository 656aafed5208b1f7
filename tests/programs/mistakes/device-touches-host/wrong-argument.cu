// The launch passes the host copy of one input.
#include <cstdio>

__global__ void add(const int* a, const int* b, int* c) {
    int i = threadIdx.x;
    c[i] = a[i] + b[i]; // expect: error device-touches-host
}

int main() {
    int a[5] = {1, 2, 3, 4, 5}, b[5] = {10, 20, 30, 40, 50}, c[5] = {};
    int *d_a, *d_b, *d_c;
    cudaMalloc(&d_a, sizeof a);
    cudaMalloc(&d_b, sizeof b);
    cudaMalloc(&d_c, sizeof c);
    cudaMemcpy(d_a, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(d_b, b, sizeof b, cudaMemcpyHostToDevice);
#ifdef FIXED
    add<<<1, 5>>>(d_a, d_b, d_c);
#else
    add<<<1, 5>>>(d_a, b, d_c);
#endif
    cudaMemcpy(c, d_c, sizeof c, cudaMemcpyDeviceToHost);
    printf("%d %d\n", c[0], c[4]);
    cudaFree(d_a);
    cudaFree(d_b);
    cudaFree(d_c);
    return 0;
}

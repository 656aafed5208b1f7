// The device buffer is allocated in elements and filled in bytes.
#include <cstdio>

__global__ void twice(int* v) {
    v[threadIdx.x] *= 2;
}

int main() {
    const int n = 24;
    int v[n];
    for (int i = 0; i < n; ++i) {
        v[i] = i;
    }
    int* d_v;
#ifdef FIXED
    cudaMalloc((void**)&d_v, n * sizeof(int));
#else
    cudaMalloc((void**)&d_v, n); // expect: error partial-element
#endif
    cudaMemcpy(d_v, v, sizeof v, // expect: error copy-overrun,partial-element
               cudaMemcpyHostToDevice);
    twice<<<1, n>>>(d_v);
    cudaMemcpy(v, d_v, sizeof v, cudaMemcpyDeviceToHost);
    printf("%d\n", v[n - 1]);
    cudaFree(d_v);
    return 0;
}

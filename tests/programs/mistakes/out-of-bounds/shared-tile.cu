// The block has more threads than the shared tile has cells.
#include <cstdio>

#define THREADS 64
#ifdef FIXED
#define TILE THREADS
#else
#define TILE 32
#endif

__global__ void reverse(int* v) {
    __shared__ int tile[TILE];
    tile[threadIdx.x] = v[threadIdx.x]; // expect: error out-of-bounds
    __syncthreads();
    v[threadIdx.x] = tile[THREADS - 1 - threadIdx.x];
}

int main() {
    int v[THREADS];
    for (int i = 0; i < THREADS; ++i) {
        v[i] = i;
    }
    int* d;
    cudaMalloc(&d, sizeof v);
    cudaMemcpy(d, v, sizeof v, cudaMemcpyHostToDevice);
    reverse<<<1, THREADS>>>(d);
    cudaMemcpy(v, d, sizeof v, cudaMemcpyDeviceToHost);
    printf("%d %d\n", v[0], v[THREADS - 1]);
    cudaFree(d);
    return 0;
}

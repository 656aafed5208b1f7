// One thread clears a shared counter while the others add to it.
#include <cstdio>

__global__ void countOdd(int* out) {
    __shared__ int count;
    if (threadIdx.x == 0) {
        count = 0; // expect: error race
    }
#ifdef FIXED
    __syncthreads();
#endif
    if (threadIdx.x % 2) {
        atomicAdd(&count, 1); // expect: error race
    }
    __syncthreads();
    if (threadIdx.x == 0) {
        *out = count;
    }
}

int main() {
    int* out;
    cudaMallocHost(&out, sizeof(int));
    countOdd<<<1, 96>>>(out);
    cudaDeviceSynchronize();
    printf("%d\n", *out);
    cudaFreeHost(out);
    return 0;
}

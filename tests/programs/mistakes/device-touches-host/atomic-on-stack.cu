// An atomic counts into a variable on the host's stack.
#include <cstdio>

__global__ void countEven(int* count) {
    if (threadIdx.x % 2 == 0) {
        atomicAdd(count, 1); // expect: error device-touches-host
    }
}

int main() {
    int count = 0;
    int* d_count;
    cudaMalloc(&d_count, sizeof count);
    cudaMemcpy(d_count, &count, sizeof count, cudaMemcpyHostToDevice);
#ifdef FIXED
    countEven<<<1, 21>>>(d_count);
#else
    countEven<<<1, 21>>>(&count);
#endif
    cudaMemcpy(&count, d_count, sizeof count, cudaMemcpyDeviceToHost);
    printf("%d even\n", count);
    cudaFree(d_count);
    return 0;
}

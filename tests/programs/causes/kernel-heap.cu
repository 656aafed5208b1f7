// Kernels take more than their heap holds. A kernel that frees, or checks for null, is right.
#include <cstdio>

#ifdef FIXED
constexpr bool fixed = true;
#else
constexpr bool fixed = false;
#endif

const int threads = 48;
const size_t each = 256 << 10;

__global__ void tryTooMuch(int* failures) {
    void* memory = malloc(size_t(1) << 30);
    *failures = memory == nullptr;
    free(memory);
}

__global__ void takeAndFree() {
    for (int round = 0; round < threads; ++round) {
        int* memory = (int*)malloc(each);
        memory[0] = round;
        free(memory);
    }
}

__global__ void keep(int** lists) {
    lists[threadIdx.x] = new int[each / sizeof(int)];
    // next: error out-of-bounds: cudaLimitMallocHeapSize
    lists[threadIdx.x][0] = 1;
}

int main() {
    if (fixed) {
        cudaDeviceSetLimit(cudaLimitMallocHeapSize, 4 * threads * each);
    }
    int **lists, *failures;
    cudaMalloc(&lists, threads * sizeof(int*));
    cudaMallocManaged(&failures, sizeof(int));
    tryTooMuch<<<1, 1>>>(failures);
    takeAndFree<<<1, 1>>>();
    cudaDeviceSynchronize();
    printf("%d\n", *failures);
    keep<<<1, threads>>>(lists);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
    cudaFree(lists);
    cudaFree(failures);
}

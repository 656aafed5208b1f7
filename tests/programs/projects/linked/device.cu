#include "shared.cuh"

__constant__ int weights[4];
__device__ int calls = 100;
__managed__ int total;
int hostTable[4];

__device__ int weighted(int value, int index) {
    atomicAdd(&calls, 1);
    return value * weights[index];
}

__global__ void sum(const int* values) {
    atomicAdd(&total, values[threadIdx.x]);
}

int firstOfScratch() {
    return scratch()[0];
}

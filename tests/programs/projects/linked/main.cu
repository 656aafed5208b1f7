#include "shared.cuh"

#include <cstdio>

__global__ void weigh(int* values) {
    values[threadIdx.x] = weighted(values[threadIdx.x], threadIdx.x) + weights[0];
}

int main() {
    for (int i = 0; i < 4; ++i) {
        hostTable[i] = i + 1;
        scratch()[i] = 10 * i;
    }
    int* values;
    cudaMalloc(&values, sizeof hostTable);
    cudaMemcpyToSymbol(weights, hostTable, sizeof hostTable);
    cudaMemcpy(values, scratch(), sizeof hostTable, cudaMemcpyHostToDevice);
    weigh<<<1, 4>>>(values);
    sum<<<1, 4>>>(values);
    int made = 0;
    cudaMemcpyFromSymbol(&made, calls, sizeof made);
    cudaDeviceSynchronize();
    printf("%d after %d calls\n", total, made);
    cudaFree(values);
}

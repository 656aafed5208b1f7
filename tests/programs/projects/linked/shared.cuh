#pragma once

extern __constant__ int weights[4];
extern __device__ int calls;
extern __managed__ int total;
extern int hostTable[4];

__device__ int weighted(int value, int index);
__global__ void sum(const int* values);

inline int* scratch() {
    static int cells[4];
    return cells;
}

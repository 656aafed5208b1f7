#include "check.h"
#include "filters.h"
#include "indexing.cuh"

// scale.cu has a variable and a kernel of the same names.
static __constant__ float operand;

static __global__ void apply(float* values, int count) {
    const int i = globalIndex();
    if (i < count) {
        values[i] += operand;
    }
    if (i == 0) {
        printf("added\n");
    }
}

void addOnDevice(float* values, int count, float term) {
    check(cudaMemcpyToSymbol(operand, &term, sizeof term));
    apply<<<(count + 31) / 32, 32>>>(values, count);
    clampBelow<<<(count + 31) / 32, 32>>>(values, count, 2.0f);
    check(cudaDeviceSynchronize());
}

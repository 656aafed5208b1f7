// Several threads set a flag to the same value.
#include <iostream>

__global__ void anyNegative(const int* v, int* found) {
    if (v[blockIdx.x * blockDim.x + threadIdx.x] < 0) {
#ifdef FIXED
        atomicExch(found, 1);
#else
        *found = 1; // expect: warning race
#endif
    }
}

int main() {
    int *v, *found;
    cudaMallocManaged(&v, 64 * sizeof(int));
    cudaMallocManaged(&found, sizeof(int));
    *found = 0;
    for (int i = 0; i < 64; ++i) {
        v[i] = i % 10 - 1;
    }
    anyNegative<<<2, 32>>>(v, found);
    cudaDeviceSynchronize();
    std::cout << (*found ? "yes" : "no") << std::endl;
    cudaFree(v);
    cudaFree(found);
    return 0;
}

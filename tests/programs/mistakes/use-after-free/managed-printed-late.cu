// Managed memory is printed after it is freed.
#include <iostream>

__global__ void cubes(int* v) {
    v[threadIdx.x] = threadIdx.x * threadIdx.x * threadIdx.x;
}

int main() {
    int* v;
    cudaMallocManaged(&v, 5 * sizeof(int));
    cubes<<<1, 5>>>(v);
    cudaDeviceSynchronize();
#ifdef FIXED
    std::cout << v[4] << std::endl;
    cudaFree(v);
#else
    cudaFree(v);
    std::cout << v[4] << std::endl; // expect: error use-after-free
#endif
    return 0;
}

// Integer division leaves a grid of no blocks.
#include <iostream>

template <class T>
__global__ void fill(T* v, int n, T value) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        v[i] = value;
    }
}

template <class T>
void fillAll(T* v, int n, T value) {
#ifdef FIXED
    int blocks = (n + 255) / 256;
#else
    int blocks = n / 256;
#endif
    fill<T><<<blocks, 256>>>(v, n, value); // expect: error launch-config
    cudaDeviceSynchronize();
}

int main() {
    float* v;
    cudaMallocManaged(&v, 100 * sizeof(float));
    fillAll(v, 100, 2.5f);
    std::cout << v[99] << std::endl;
    cudaFree(v);
    return 0;
}

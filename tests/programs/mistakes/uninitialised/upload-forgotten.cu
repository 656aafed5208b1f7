// The same input is uploaded twice, and the other never.
#include <iostream>
#include <vector>

__global__ void dot(const int* a, const int* b, int* out) {
    int product = a[threadIdx.x] * b[threadIdx.x]; // expect: error uninitialised
    atomicAdd(out, product);
}

int main() {
    std::vector<int> a(9, 2), b(9, 2);
    size_t bytes = 9 * sizeof(int);
    int *d_a, *d_b, *d_out;
    cudaMalloc(&d_a, bytes);
    cudaMalloc(&d_b, bytes);
    cudaMalloc(&d_out, sizeof(int));
    cudaMemset(d_out, 0, sizeof(int));
    cudaMemcpy(d_a, a.data(), bytes, cudaMemcpyHostToDevice);
#ifdef FIXED
    cudaMemcpy(d_b, b.data(), bytes, cudaMemcpyHostToDevice);
#else
    cudaMemcpy(d_a, b.data(), bytes, cudaMemcpyHostToDevice);
#endif
    dot<<<1, 9>>>(d_a, d_b, d_out);
    int out;
    cudaMemcpy(&out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    std::cout << out << std::endl;
    cudaFree(d_a);
    cudaFree(d_b);
    cudaFree(d_out);
    return 0;
}

// The result is downloaded over the row pointers.
#include <iostream>

__global__ void fill(int* m) {
    m[threadIdx.x] = threadIdx.x + 1;
}

int main() {
    const int n = 5;
    const size_t bytes = n * n * sizeof(int);
    int** m = new int*[n];
    m[0] = new int[n * n];
    for (int y = 1; y < n; ++y) {
        m[y] = m[0] + y * n;
    }
    int* d_m;
    cudaMalloc(&d_m, bytes);
    fill<<<1, n * n>>>(d_m);
#ifdef FIXED
    cudaMemcpy(m[0], d_m, bytes, cudaMemcpyDeviceToHost);
#else
    cudaMemcpy(m, d_m, bytes, cudaMemcpyDeviceToHost); // expect: error table-as-data
#endif
    std::cout << m[3][2] << std::endl;
    cudaFree(d_m);
    delete[] m[0];
    delete[] m;
    return 0;
}

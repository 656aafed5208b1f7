// A tall pitched matrix is indexed with x and y swapped.
#include <iostream>

template <typename T>
__global__ void fill(T* m, size_t pitch) {
    int x = threadIdx.x, y = threadIdx.y;
#ifdef FIXED
    T* cell = (T*)((char*)m + y * pitch) + x;
#else
    T* cell = (T*)((char*)m + x * pitch) + y;
#endif
    *cell = y * 10 + x; // expect: error padding-access
}

int main() {
    const int w = 3, h = 6;
    double out[h][w];
    double* d;
    size_t pitch;
    cudaMallocPitch(&d, &pitch, sizeof out[0], h);
    fill<<<1, dim3(w, h)>>>(d, pitch);
    cudaMemcpy2D(out, sizeof out[0], d, pitch, sizeof out[0], h, cudaMemcpyDeviceToHost);
    std::cout << out[5][2] << std::endl;
    cudaFree(d);
    return 0;
}

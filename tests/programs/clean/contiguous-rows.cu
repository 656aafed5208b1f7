// Arrays that look like tables but are contiguous: m[0], pointers to rows and nested std::array.
#include <array>
#include <cstdio>

__global__ void bump(int (*m)[4]) {
    m[threadIdx.y][threadIdx.x] += 100;
}

int main() {
    const size_t bytes = 12 * sizeof(int);
    int** m = new int*[3];
    m[0] = new int[12];
    for (int y = 0; y < 3; ++y) {
        m[y] = m[0] + 4 * y;
    }
    for (int i = 0; i < 12; ++i) {
        m[0][i] = i;
    }
    int(*d)[4];
    cudaMalloc(&d, bytes);
    cudaMemcpy(d, *m, bytes, cudaMemcpyHostToDevice);
    bump<<<1, dim3(4, 3)>>>(d);
    std::array<std::array<int, 4>, 3> nested;
    cudaMemcpy(&nested, d, bytes, cudaMemcpyDeviceToHost);
    int plain[3][4];
    cudaMemcpy(&plain, d, bytes, cudaMemcpyDeviceToHost);
    int again[3][4];
    cudaMemcpy(&again[0][0], d[0], bytes, cudaMemcpyDeviceToHost);
    cudaMemcpy(m[1], d[2], sizeof *d, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d\n", nested[2][3], plain[1][1], again[2][0], m[1][0]);
    cudaFree(d);
    delete[] m[0];
    delete[] m;
    return 0;
}

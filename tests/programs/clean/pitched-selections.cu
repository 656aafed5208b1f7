// Every other row, one column and a window are taken from a pitched block.
#include <cstdio>

__global__ void fill(char* base, size_t pitch) {
    ((int*)(base + blockIdx.x * pitch))[threadIdx.x] = blockIdx.x * 10 + threadIdx.x;
}

int main() {
    const int w = 7, h = 6;
    const size_t cell = sizeof(int), line = w * cell;
    char* d;
    size_t pitch;
    cudaMallocPitch(&d, &pitch, line, h);
    fill<<<h, w>>>(d, pitch);
    int odd[h / 2][w], column[h], window[2][3];
    cudaMemcpy2D(odd, line, d + pitch, 2 * pitch, line, h / 2, cudaMemcpyDeviceToHost);
    cudaMemcpy2D(column, cell, d + 4 * cell, pitch, cell, h, cudaMemcpyDeviceToHost);
    cudaMemset2DAsync(d + 3 * pitch + 3 * cell, pitch, 0, cell, 2);
    cudaMemcpy2DAsync(window, 3 * cell, d + 2 * pitch + 2 * cell, pitch, 3 * cell, 2,
                      cudaMemcpyDeviceToHost);
    cudaStreamSynchronize(0);
    printf("%d %d %d %d %d\n", odd[2][6], column[5], window[0][1], window[1][1], window[1][2]);
    cudaFree(d);
    return 0;
}

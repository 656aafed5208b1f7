// Flat copies that stay within one row of a pitched block.
#include <cstdio>

int main() {
    const int w = 5, h = 4;
    const size_t line = w * sizeof(int);
    char* d;
    size_t pitch;
    cudaMallocPitch(&d, &pitch, line, h);
    for (int y = 0; y < h; ++y) {
        int row[w];
        for (int x = 0; x < w; ++x) {
            row[x] = y * 10 + x;
        }
        cudaMemcpy(d + y * pitch, row, line, cudaMemcpyHostToDevice);
    }
    cudaMemset(d + pitch + sizeof(int), 0, 2 * sizeof(int));
    cudaMemcpy(d, d + 3 * pitch, line, cudaMemcpyDeviceToDevice);
    // With one row, the pitches are never used.
    int single[w];
    cudaMemcpy2D(single, line, d + 2 * pitch, line, line, 1, cudaMemcpyDeviceToHost);
    int out[h][w];
    cudaMemcpy2D(out, line, d, pitch, line, h, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d\n", single[4], out[0][1], out[1][2], out[1][3]);
    cudaFree(d);
    return 0;
}

// Rows that point into one allocation are freed one by one.
#include <cstdio>
#include <vector>

__global__ void fill(int* row, int value) {
    row[threadIdx.x] = value;
}

int main() {
    const int h = 3, w = 4;
    int* block;
    cudaMalloc(&block, h * w * sizeof(int));
    std::vector<int*> rows;
    for (int y = 0; y < h; ++y) {
        rows.push_back(block + y * w);
        fill<<<1, w>>>(rows[y], y + 1);
    }
    int out[h * w];
    cudaMemcpy(out, block, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d\n", out[h * w - 1]);
#ifdef FIXED
    cudaFree(rows[0]);
#else
    for (int y = h - 1; y >= 0; --y) {
        cudaFree(rows[y]); // expect: error bad-free
    }
#endif
    return 0;
}

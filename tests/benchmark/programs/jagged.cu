// Makes a step for the allocation, the copy and the free of each of n rows.
#include "usage.h"

int main(int, char** words) {
    const double start = wallSeconds();
    const int rows = atoi(words[1]);
    float** h = new float*[rows];
    float** d = new float*[rows];
    for (int r = 0; r < rows; ++r) {
        h[r] = new float[8]();
    }
    for (int r = 0; r < rows; ++r) {
        cudaMalloc(&d[r], 8 * sizeof(float));
        cudaMemcpy(d[r], h[r], 8 * sizeof(float), cudaMemcpyHostToDevice);
    }
    for (int r = 0; r < rows; ++r) {
        cudaFree(d[r]);
    }
    printUsage(start);
}

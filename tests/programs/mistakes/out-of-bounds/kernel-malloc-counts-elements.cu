// A kernel gives malloc a count of elements, not of bytes.
#include <cstdio>
#include <cstdlib>

__global__ void lastSquare(int* result, int n) {
#ifdef FIXED
    int* squares = (int*)malloc(n * sizeof(int));
#else
    int* squares = (int*)malloc(n);
#endif
    for (int i = 0; i < n; ++i) {
        squares[i] = i * i; // expect: error out-of-bounds
    }
    *result = squares[n - 1];
    free(squares);
}

int main() {
    int result = 0;
    int* d;
    cudaMalloc(&d, sizeof result);
    lastSquare<<<1, 1>>>(d, 8);
    cudaMemcpy(&result, d, sizeof result, cudaMemcpyDeviceToHost);
    printf("%d\n", result);
    cudaFree(d);
    return 0;
}

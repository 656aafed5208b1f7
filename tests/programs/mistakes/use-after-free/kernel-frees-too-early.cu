// A kernel frees its own allocation in a loop that goes on reading it.
#include <cstdio>
#include <cstdlib>

__global__ void total(int* result) {
    int* own = (int*)malloc(4 * sizeof(int));
    for (int i = 0; i < 4; ++i) {
        own[i] = i + 1;
    }
    int sum = 0;
    for (int i = 0; i < 4; ++i) {
        sum += own[i]; // expect: error use-after-free
#ifdef FIXED
        if (i == 3) {
#else
        if (i == 2) {
#endif
            free(own);
        }
    }
    *result = sum;
}

int main() {
    int result = 0;
    int* d;
    cudaMalloc(&d, sizeof result);
    total<<<1, 1>>>(d);
    cudaMemcpy(&result, d, sizeof result, cudaMemcpyDeviceToHost);
    printf("%d\n", result);
    cudaFree(d);
    return 0;
}

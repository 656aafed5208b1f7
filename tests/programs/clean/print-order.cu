// The lanes of a warp print together, statement by statement, also in loops and device functions.
#include <cstdio>

__device__ void row(int y) {
    for (int x = 0; x < 2; ++x) {
        printf(" %d%d%d", y, x, threadIdx.x);
        if (threadIdx.x == 2) {
            printf(" |");
        }
    }
}

__global__ void rows(int count) {
    for (int y = 0; y < count; ++y) {
        if (threadIdx.x == 0) {
            printf("row %d:", y);
        }
        row(y);
        if (threadIdx.x == 0) {
            printf("\n");
        }
    }
    __syncthreads();
    printf("a%d ", threadIdx.x);
    printf("b%d ", threadIdx.x);
}

int main() {
    rows<<<1, 3>>>(2);
    cudaDeviceSynchronize();
    printf("\n");
}

// Kernels that launch kernels: a recursive sort, a template with barriers, and a tail launch.
#include <cstdio>

constexpr int count = 24;

__global__ void sort(int* cells, int low, int high) {
    int middle = low;
    for (int i = low; i <= high; ++i) {
        if (cells[i] <= cells[high]) {
            const int value = cells[i];
            cells[i] = cells[middle];
            cells[middle++] = value;
        }
    }
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    if (low < middle - 2) {
        sort<<<1, 1, 0, stream>>>(cells, low, middle - 2);
    }
    if (middle < high) {
        sort<<<1, 1>>>(cells, middle, high);
    }
    cudaStreamDestroy(stream);
}

template <int Length>
__global__ void reverse(int* cells) {
    extern __shared__ int tile[];
    tile[threadIdx.x] = cells[threadIdx.x];
    __syncthreads();
    cells[threadIdx.x] = tile[Length - 1 - threadIdx.x];
}

__global__ void show(const int* cells, double scale) {
    for (int i = 0; i < count; ++i) {
        printf("%g ", cells[i] * scale);
    }
    printf("\n");
}

__device__ void reversePart(int* cells) {
    reverse<8><<<1, 8, 8 * sizeof(int)>>>(cells);
    if (cudaGetLastError() != cudaSuccess) {
        printf("not launched\n");
    }
}

__global__ void parent(int* cells) {
    if (threadIdx.x == 0) {
        show<<<1, 1, 0, cudaStreamTailLaunch>>>(cells, 2);
    }
    reversePart(cells + 8 * threadIdx.x);
}

int main() {
    int* cells;
    cudaMallocManaged(&cells, count * sizeof(int));
    for (int i = 0; i < count; ++i) {
        cells[i] = i * 17 % 29;
    }
    sort<<<1, 1>>>(cells, 0, count - 1);
    parent<<<1, count / 8>>>(cells);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
    printf("%d\n", cells[0]);
    cudaFree(cells);
}

// Copies to and from device variables: at an offset, on a stream, and from other device memory.
#include <cstdio>

__constant__ int weights[4] = {1, 1, 1, 1};
__device__ int products[4];

__global__ void multiply(int factor) {
    products[threadIdx.x] = weights[threadIdx.x] * factor;
}

int main() {
    const int five = 5;
    int all[4];
    cudaMemcpyToSymbol(weights, &five, sizeof(int), sizeof(int));
    multiply<<<1, 4>>>(10);
    cudaMemcpyFromSymbol(all, products, sizeof all);
    printf("%d %d %d %d\n", all[0], all[1], all[2], all[3]);

    void* address;
    size_t bytes;
    int* lastTwo;
    cudaStream_t stream;
    cudaGetSymbolAddress(&address, products);
    cudaGetSymbolSize(&bytes, products);
    cudaMallocHost(&lastTwo, 2 * sizeof(int));
    cudaStreamCreate(&stream);
    cudaMemcpyToSymbolAsync(weights, address, 2 * sizeof(int), 2 * sizeof(int),
                            cudaMemcpyDeviceToDevice, stream);
    multiply<<<1, 4, 0, stream>>>(3);
    cudaMemcpyFromSymbolAsync(lastTwo, products, 2 * sizeof(int), 2 * sizeof(int),
                              cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    printf("%zu bytes, %d %d\n", bytes, lastTwo[0], lastTwo[1]);
    cudaStreamDestroy(stream);
    cudaFreeHost(lastTwo);
    return 0;
}

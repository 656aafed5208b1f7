// Square some numbers on the GPU.
#include <cstdio>

#define COUNT 6

__global__ void square(float* numbers) {
    int i = threadIdx.x;
    numbers[i] = numbers[i] * numbers[i];
}

int main() {
    const size_t bytes = COUNT * sizeof(float);
    float* h_a = new float[COUNT];
    for (int i = 0; i < COUNT; i++)
        h_a[i] = i + 1;

    float* d_a;
    cudaMalloc(&d_a, bytes);
    cudaMemcpy(d_a, h_a, bytes, cudaMemcpyHostToDevice);
    square<<<1, COUNT>>>(d_a);

    int wrong = 0;
    for (int i = 0; i < COUNT; i++)
        wrong += d_a[i] != (i + 1) * (i + 1);

    cudaFree(d_a);
    delete[] h_a;

    cudaError_t error = cudaGetLastError();
    printf("%d wrong, %s\n", wrong, cudaGetErrorString(error));
    return wrong > 0 || error != cudaSuccess;
}

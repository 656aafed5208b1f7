// Paste your own program over this one, or edit it.
#include <cstdio>

__global__ void square(float* values, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        values[i] *= values[i];
}

int main() {
    const int count = 6;
    float values[count] = {1, 2, 3, 4, 5, 6};

    float* d_values;
    cudaMalloc(&d_values, sizeof values);
    cudaMemcpy(d_values, values, sizeof values,
               cudaMemcpyHostToDevice);
    square<<<1, 32>>>(d_values, count);
    cudaMemcpy(values, d_values, sizeof values,
               cudaMemcpyDeviceToHost);
    cudaFree(d_values);

    for (float value : values)
        printf("%g\n", value);
}

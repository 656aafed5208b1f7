// Multiply the complex images of two stacks, pair by pair.
#include <cstdio>
#include <cuComplex.h>

#define IMAGES 3
#define PIXELS 4

__global__ void multiply(cuComplex** a, cuComplex** b) {
    int n = blockIdx.x, p = threadIdx.x;
    a[n][p] = cuCmulf(a[n][p], b[n][p]);
}

int main() {
    const size_t bytes = PIXELS * sizeof(cuComplex);
    const size_t tableBytes = IMAGES * sizeof(cuComplex*);
    cuComplex **d_a, **d_b;
    cudaMalloc(&d_a, tableBytes);
    cudaMalloc(&d_b, tableBytes);

    cuComplex *a[IMAGES] = {}, *b[IMAGES] = {};
    for (int n = 0; n < IMAGES; n++) {
        cudaMalloc((void**)&a[n], bytes);
        cudaMalloc((void**)&b[n], bytes);
    }
    cudaMemcpy(d_a, a, tableBytes, cudaMemcpyHostToDevice);
    cudaMemcpy(d_b, b, tableBytes, cudaMemcpyHostToDevice);

    cuComplex image[PIXELS];
    for (int n = 0; n < IMAGES; n++) {
        for (int p = 0; p < PIXELS; p++)
            image[p] = make_cuComplex(p + 1, 1);
        cudaMemcpy(a[n], image, bytes, cudaMemcpyHostToDevice);
        for (int p = 0; p < PIXELS; p++)
            image[p] = make_cuComplex(0, n + 1);
        cudaMemcpy(b[n], image, bytes, cudaMemcpyHostToDevice);
    }

    multiply<<<IMAGES, PIXELS>>>(d_a, d_b);

    int wrong = 0;
    for (int n = 0; n < IMAGES; n++) {
        cudaMemcpy(image, a[n], bytes, cudaMemcpyDeviceToHost);
        for (int p = 0; p < PIXELS; p++)
            wrong += image[p].x != -(n + 1) ||
                     image[p].y != (p + 1) * (n + 1);
    }

    for (int n = 0; n < IMAGES; n++) {
        cudaFree(a[n]);
        cudaFree(b[n]);
    }
    cudaFree(d_a);
    cudaFree(d_b);

    cudaError_t error = cudaGetLastError();
    printf("%d wrong, %s\n", wrong, cudaGetErrorString(error));
    return wrong > 0 || error != cudaSuccess;
}

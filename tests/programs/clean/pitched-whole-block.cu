// A pitched block is cleared, cloned and downloaded whole, padding included.
#include <cstdio>
#include <vector>

__global__ void fill(float* m, size_t stride) {
    m[blockIdx.x * stride + threadIdx.x] += blockIdx.x + threadIdx.x * 0.25f;
}

int main() {
    const int w = 6, h = 4;
    const size_t line = w * sizeof(float);
    float *a, *b, *c;
    size_t pitch;
    cudaMallocPitch(&a, &pitch, line, h);
    cudaMallocPitch(&b, &pitch, line, h);
    cudaMallocPitch(&c, &pitch, line, h);
    size_t stride = pitch / sizeof(float);
    cudaMemset(a, 0, pitch * h);
    fill<<<h, w>>>(a, stride);
    cudaMemcpy(b, a, pitch * h, cudaMemcpyDeviceToDevice);
    cudaMemcpy2D(c, pitch, b, pitch, line, h, cudaMemcpyDeviceToDevice);
    std::vector<float> padded(stride * h);
    cudaMemcpy(padded.data(), c, pitch * h, cudaMemcpyDeviceToHost);
    printf("%g\n", padded[3 * stride + 5]);
    // The host's copy has the device's pitch, so whole rows may go back.
    padded[2 * stride] = 9;
    cudaMemcpy2D(a, pitch, padded.data(), pitch, pitch, h, cudaMemcpyHostToDevice);
    cudaMemcpy(b, a + stride, 2 * pitch, cudaMemcpyDeviceToDevice);
    float cell;
    cudaMemcpy(&cell, b + stride, sizeof cell, cudaMemcpyDeviceToHost);
    printf("%g\n", cell);
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
    return 0;
}

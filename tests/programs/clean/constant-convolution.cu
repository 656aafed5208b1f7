// A 2-D convolution with its mask in constant memory.
#include <cstdio>

__constant__ int mask[3][3];

__global__ void convolve(const int* in, int* out, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= w || y >= h) {
        return;
    }
    int sum = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            int sx = min(max(x + dx, 0), w - 1), sy = min(max(y + dy, 0), h - 1);
            sum += mask[dy + 1][dx + 1] * in[sy * w + sx];
        }
    }
    out[y * w + x] = sum;
}

int main() {
    const int w = 11, h = 6, blur[3][3] = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};
    int image[h][w];
    for (int y = 0; y < h; ++y) {
        for (int x = 0; x < w; ++x) {
            image[y][x] = x * y % 5;
        }
    }
    int *d_in, *d_out;
    cudaMalloc(&d_in, sizeof image);
    cudaMalloc(&d_out, sizeof image);
    cudaMemcpy(d_in, image, sizeof image, cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(mask, blur, sizeof blur);
    convolve<<<dim3(3, 2), dim3(4, 4)>>>(d_in, d_out, w, h);
    cudaMemcpy(image, d_out, sizeof image, cudaMemcpyDeviceToHost);
    for (int y = 0; y < h; ++y) {
        printf("%d %d %d\n", image[y][0], image[y][4], image[y][w - 1]);
    }
    cudaFree(d_in);
    cudaFree(d_out);
    return 0;
}

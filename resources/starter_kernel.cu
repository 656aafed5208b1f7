// Write or paste a kernel here. Strideview allocates, uploads, launches and downloads.
__global__ void sharpen(const float* in, float* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) {
        return;
    }

    float left = in[y * width + max(x - 1, 0)];
    float right = in[y * width + min(x + 1, width - 1)];
    out[y * width + x] = 3 * in[y * width + x] - left - right;
}

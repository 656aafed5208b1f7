__global__ void fetch(cudaTextureObject_t image, float* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) {
        out[y * width + x] = 2 * tex2D<float>(image, x, y) + y;
    }
}

__global__ void fetchLayers(cudaTextureObject_t images, float* out, int width, int height,
                            int depth) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z;
    if (x < width && y < height) {
        out[(z * height + y) * width + x] = 2 * tex2DLayered<float>(images, x, y, z) + y;
    }
}

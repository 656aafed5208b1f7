// Each kernel gives 2 * in + its row's number, and takes the matrix in another way.
#include <cstdio>

__global__ void flat(const float* in, float* out, int rows, int cols) {
    int c = blockIdx.x * blockDim.x + threadIdx.x, r = blockIdx.y * blockDim.y + threadIdx.y;
    if (r < rows && c < cols) {
        out[r * cols + c] = 2 * in[r * cols + c] + r;
    }
}

__global__ void pitched(const float* src, size_t srcPitch, float* dst, size_t dstPitch, int w,
                        int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= w || y >= h) {
        return;
    }
    const float* from = (const float*)((const char*)src + y * srcPitch);
    ((float*)((char*)dst + y * dstPitch))[x] = 2 * from[x] + y;
}

__global__ void onePitch(float* out, float* in, size_t pitch, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    size_t at = y * (pitch / sizeof(float)) + x;
    if (x < width && y < height) {
        out[at] = 2 * in[at] + y;
    }
}

static __global__ void table(const float** a, float** b, int numRows, int numCols) {
    int c = blockIdx.x * blockDim.x + threadIdx.x, r = blockIdx.y * blockDim.y + threadIdx.y;
    if (r < numRows && c < numCols) {
        b[r][c] = 2 * a[r][c] + r;
    }
}

__global__ void slices(float** in, float** out, int width, int height, int depth) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z;
    if (x < width && y < height && z < depth) {
        out[z][y * width + x] = 2 * in[z][y * width + x] + y;
    }
}

__global__ void volume(cudaPitchedPtr in, cudaPitchedPtr out, int width, int height, int depth) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= width || y >= height || z >= depth) {
        return;
    }
    const float* from = (const float*)((char*)in.ptr + (z * in.ysize + y) * in.pitch);
    float* to = (float*)((char*)out.ptr + (z * out.ysize + y) * out.pitch);
    to[x] = 2 * from[x] + y;
}

template <typename T>
__global__ void inPlace(T* data, int2 size) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < size.x && y < size.y) {
        data[y * size.x + x] = 2 * data[y * size.x + x] + y;
    }
}

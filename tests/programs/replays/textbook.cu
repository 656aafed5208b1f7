// The kernels that courses teach, each launched once on in[i] = i % 10 + 1, into an array of its
// own.
#include <vector>

constexpr int side = 32, n = side * side;

__global__ void stencil(const int* in, int* smooth) {
    const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x > 0 && y > 0 && x < side - 1 && y < side - 1) {
        const int at = y * side + x;
        smooth[at] = in[at - side] + in[at - 1] + in[at + 1] + in[at + side];
    }
}

__global__ void transpose(const int* in, int* flipped) {
    __shared__ int tile[16][17];
    const int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = in[(blockIdx.y * 16 + y) * side + blockIdx.x * 16 + x];
    __syncthreads();
    flipped[(blockIdx.x * 16 + y) * side + blockIdx.y * 16 + x] = tile[x][y];
}

__global__ void reduceShared(const int* in, int* sums) {
    extern __shared__ unsigned part[];
    const int t = threadIdx.x;
    part[t] = in[blockIdx.x * blockDim.x + t];
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        __syncthreads();
        if (t < half) {
            part[t] += part[t + half];
        }
    }
    if (t == 0) {
        sums[blockIdx.x] = part[0];
    }
}

__device__ int warpSum(int value) {
    for (int gap = 16; gap > 0; gap /= 2) {
        value += __shfl_down_sync(~0u, value, gap);
    }
    return value;
}

__global__ void reduceShuffled(const int* in, int* warpSums) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int total = warpSum(in[i]);
    if (i % 32 == 0) {
        warpSums[i / 32] = total;
    }
}

__global__ void scan(const int* in, int* prefixes) {
    __shared__ int row[128];
    const int t = threadIdx.x;
    row[t] = in[blockIdx.x * 128 + t];
    for (int gap = 1; gap < 128; gap *= 2) {
        __syncthreads();
        const int before = t >= gap ? row[t - gap] : 0;
        __syncthreads();
        row[t] += before;
    }
    prefixes[blockIdx.x * 128 + t] = row[t];
}

__global__ void histogram(const int* in, int* bins, int* weights) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&bins[in[i] - 1], 1);
    atomicAdd(&weights[i % 4], in[i]);
}

__global__ void largest(const int* in, int* top) {
    top[0] = max(in[0], in[9]);
    top[1] = in[0] > in[9] ? in[0] : in[9];
}

__global__ void addTotals(const int* sums, int* total) {
    *total = sums[0] + sums[3];
}

int main() {
    std::vector<int> values(n);
    for (int i = 0; i < n; ++i) {
        values[i] = i % 10 + 1;
    }
    int *in, *smooth, *flipped, *sums, *warpSums, *prefixes, *bins, *weights, *top, *total;
    cudaMalloc(&in, n * sizeof(int));
    cudaMalloc(&smooth, n * sizeof(int));
    cudaMalloc(&flipped, n * sizeof(int));
    cudaMalloc(&sums, 4 * sizeof(int));
    cudaMalloc(&warpSums, 32 * sizeof(int));
    cudaMalloc(&prefixes, n * sizeof(int));
    cudaMalloc(&bins, 10 * sizeof(int));
    cudaMalloc(&weights, 4 * sizeof(int));
    cudaMalloc(&top, 2 * sizeof(int));
    cudaMalloc(&total, sizeof(int));
    cudaMemcpy(in, values.data(), n * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemset(bins, 0, 10 * sizeof(int));
    cudaMemset(weights, 0, 4 * sizeof(int));
    stencil<<<dim3(2, 2), dim3(16, 16)>>>(in, smooth);
    transpose<<<dim3(2, 2), dim3(16, 16)>>>(in, flipped);
    reduceShared<<<4, 256, 256 * sizeof(int)>>>(in, sums);
    reduceShuffled<<<8, 128>>>(in, warpSums);
    scan<<<8, 128>>>(in, prefixes);
    histogram<<<16, 64>>>(in, bins, weights);
    largest<<<1, 1>>>(in, top);
    addTotals<<<1, 1>>>(sums, total);
    cudaMemset(sums, 0, 4 * sizeof(int));
    for (int* array : {in, smooth, flipped, sums, warpSums, prefixes, bins, weights, top, total}) {
        cudaFree(array);
    }
}

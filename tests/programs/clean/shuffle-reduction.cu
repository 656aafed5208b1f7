// A reduction by warp shuffles, with a grid-stride loop.
#include <cstdio>
#include <numeric>
#include <vector>

__inline__ __device__ int warpSum(int v) {
    for (int offset = warpSize / 2; offset > 0; offset /= 2) {
        v += __shfl_down_sync(0xffffffff, v, offset);
    }
    return v;
}

__global__ void reduce(const int* __restrict__ in, int n, int* out) {
    static __shared__ int warps[32];
    int sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
        sum += __ldg(&in[i]);
    }
    int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
    sum = warpSum(sum);
    if (lane == 0) {
        warps[warp] = sum;
    }
    __syncthreads();
    if (warp == 0) {
        sum = warpSum(lane < blockDim.x / warpSize ? warps[lane] : 0);
        if (lane == 0) {
            atomicAdd(out, sum);
        }
    }
}

int main() {
    const int n = 1000;
    std::vector<int> v(n);
    std::iota(v.begin(), v.end(), 1);
    int *d_v, *d_out;
    cudaMalloc(&d_v, n * sizeof(int));
    cudaMalloc(&d_out, sizeof(int));
    cudaMemcpy(d_v, v.data(), n * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemset(d_out, 0, sizeof(int));
    reduce<<<3, 128>>>(d_v, n, d_out);
    int out;
    cudaMemcpy(&out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d\n", out);
    cudaFree(d_v);
    cudaFree(d_out);
    return 0;
}

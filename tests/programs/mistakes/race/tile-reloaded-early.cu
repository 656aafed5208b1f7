// The next tile is loaded while other threads still read this one.
#include <iostream>
#include <numeric>
#include <vector>

template <int TILE>
__global__ void weighted(const int* in, int tiles, int* out) {
    __shared__ int tile[TILE];
    int sum = 0;
    for (int t = 0; t < tiles; ++t) {
        tile[threadIdx.x] = in[t * TILE + threadIdx.x]; // expect: error race
        __syncthreads();
        for (int k = 0; k < TILE; ++k) {
            sum += tile[k] * (int)threadIdx.x; // expect: error race
        }
#ifdef FIXED
        __syncthreads();
#endif
    }
    out[threadIdx.x] = sum;
}

int main() {
    std::vector<int> v(128);
    std::iota(v.begin(), v.end(), 1);
    int *d_in, *d_out;
    cudaMalloc(&d_in, 128 * sizeof(int));
    cudaMalloc(&d_out, 64 * sizeof(int));
    cudaMemcpy(d_in, v.data(), 128 * sizeof(int), cudaMemcpyHostToDevice);
    weighted<64><<<1, 64>>>(d_in, 2, d_out);
    cudaMemcpy(v.data(), d_out, 64 * sizeof(int), cudaMemcpyDeviceToHost);
    std::cout << v[63] << std::endl;
    cudaFree(d_in);
    cudaFree(d_out);
    return 0;
}

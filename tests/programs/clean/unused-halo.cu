// A halo that was never written is loaded into a tile and a local, and left out of the sums.
#include <cstdio>

const int N = 16;

__global__ void smooth(const float* padded, float* out) {
    __shared__ float tile[N + 2];
    int t = threadIdx.x;
    tile[t + 1] = padded[t + 1];
    if (t == 0) {
        tile[0] = padded[0];
        tile[N + 1] = padded[N + 1];
    }
    __syncthreads();
    float left = tile[t], right = tile[t + 2], sum = tile[t + 1];
    if (t > 0) {
        sum += left;
    }
    if (t < N - 1) {
        sum += right;
    }
    out[t] = sum;
}

int main() {
    float v[N];
    for (int i = 0; i < N; ++i) {
        v[i] = i;
    }
    float *d_padded, *d_out;
    cudaMalloc(&d_padded, (N + 2) * sizeof(float));
    cudaMalloc(&d_out, sizeof v);
    cudaMemcpy(d_padded + 1, v, sizeof v, cudaMemcpyHostToDevice);
    smooth<<<1, N>>>(d_padded, d_out);
    cudaMemcpy(v, d_out, sizeof v, cudaMemcpyDeviceToHost);
    printf("%g %g %g\n", v[0], v[7], v[N - 1]);
    cudaFree(d_padded);
    cudaFree(d_out);
    return 0;
}

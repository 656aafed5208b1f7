// A work-efficient exclusive scan in dynamic shared memory.
#include <cstdio>

__global__ void scan(const int* in, int* out, int n) {
    extern __shared__ int s[];
    int t = threadIdx.x, offset = 1;
    s[2 * t] = in[2 * t];
    s[2 * t + 1] = in[2 * t + 1];
    for (int d = n / 2; d > 0; d /= 2) {
        __syncthreads();
        if (t < d) {
            s[offset * (2 * t + 2) - 1] += s[offset * (2 * t + 1) - 1];
        }
        offset *= 2;
    }
    if (t == 0) {
        s[n - 1] = 0;
    }
    for (int d = 1; d < n; d *= 2) {
        offset /= 2;
        __syncthreads();
        if (t < d) {
            int a = offset * (2 * t + 1) - 1, b = offset * (2 * t + 2) - 1;
            int left = s[a];
            s[a] = s[b];
            s[b] += left;
        }
    }
    __syncthreads();
    out[2 * t] = s[2 * t];
    out[2 * t + 1] = s[2 * t + 1];
}

int main() {
    const int n = 128;
    int v[n];
    for (int i = 0; i < n; ++i) {
        v[i] = i % 7 + 1;
    }
    int *d_in, *d_out;
    cudaMalloc(&d_in, sizeof v);
    cudaMalloc(&d_out, sizeof v);
    cudaMemcpy(d_in, v, sizeof v, cudaMemcpyHostToDevice);
    scan<<<1, n / 2, sizeof v>>>(d_in, d_out, n);
    cudaMemcpy(v, d_out, sizeof v, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d\n", v[0], v[1], v[64], v[n - 1]);
    cudaFree(d_in);
    cudaFree(d_out);
    return 0;
}

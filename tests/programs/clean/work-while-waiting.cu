// Before waiting, the host uses only bytes that the launch does not write.
#include <cstdio>

__global__ void twice(const int* in, int* out) {
    out[threadIdx.x] = 2 * in[threadIdx.x];
}

int main() {
    const int n = 8;
    int *in, *out, *d;
    cudaMallocHost(&in, n * sizeof(int));
    cudaMallocHost(&out, 2 * n * sizeof(int));
    cudaMalloc(&d, n * sizeof(int));
    for (int i = 0; i < n; ++i) {
        in[i] = i;
    }
    twice<<<1, n>>>(in, out);
    for (int i = 0; i < n; ++i) {
        out[n + i] = 3 * in[i];
    }
    twice<<<1, n>>>(in, d);
    // An asynchronous copy into ordinary memory returns only when it is complete.
    int plain[n];
    cudaMemcpyAsync(plain, d, sizeof plain, cudaMemcpyDeviceToHost);
    printf("%d\n", plain[n - 1]);
    cudaDeviceSynchronize();
    printf("%d %d\n", out[n - 1], out[2 * n - 1]);
    cudaFreeHost(in);
    cudaFreeHost(out);
    cudaFree(d);
    return 0;
}

// Indices cross rows within one block, and pointers stray outside it without being followed.
#include <cstdio>

__global__ void walk(int (*m)[4], const int* end, const int* oneBased, int* out) {
    __shared__ int tile[3][4];
    int* flat = &tile[0][0];
    flat[threadIdx.x] = m[0][threadIdx.x];
    __syncthreads();
    const int* row = m[1];
    if (threadIdx.x == 0) {
        out[0] = row[-1] + row[5];
        out[1] = end[-1];
        out[2] = oneBased[1] + oneBased[12];
        out[3] = tile[2][1];
    }
}

int main() {
    int m[12];
    for (int i = 0; i < 12; ++i) {
        m[i] = i + 1;
    }
    int *d, *d_out;
    cudaMalloc(&d, 128 * sizeof(int));
    cudaMalloc(&d_out, 4 * sizeof(int));
    cudaMemcpy(d, m, sizeof m, cudaMemcpyHostToDevice);
    cudaMemcpy(d + 116, m, sizeof m, cudaMemcpyHostToDevice);
    walk<<<1, 12>>>((int(*)[4])d, d + 128, d - 1, d_out);
    int out[4];
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d\n", out[0], out[1], out[2], out[3]);
    cudaFree(d);
    cudaFree(d_out);
    return 0;
}

// A reduction adds shared cells that the idle threads never filled.
#include <cstdio>

__global__ void reduce(const int* in, int n, int* out) {
    __shared__ int part[32];
    int t = threadIdx.x;
#ifdef FIXED
    part[t] = 0;
#endif
    if (t < n) {
        part[t] = in[t];
    }
    __syncthreads();
    for (int step = 16; step > 0; step /= 2) {
        if (t < step) {
            part[t] += part[t + step]; // expect: error uninitialised
        }
        __syncthreads();
    }
    if (t == 0) {
        *out = part[0];
    }
}

int main() {
    const int n = 20;
    int* v;
    cudaMallocManaged(&v, (n + 1) * sizeof(int));
    for (int i = 0; i < n; ++i) {
        v[i] = i;
    }
    reduce<<<1, 32>>>(v, n, v + n);
    cudaDeviceSynchronize();
    printf("%d\n", v[n]);
    cudaFree(v);
    return 0;
}

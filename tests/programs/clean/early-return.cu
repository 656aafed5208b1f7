// Spare threads return before the barriers, and whole blocks take different branches.
#include <cstdio>

__global__ void reverse(int* v, int n) {
    __shared__ int s[96];
    int t = threadIdx.x;
    if (t >= n) {
        return;
    }
    int* mine = v + blockIdx.x * n;
    s[t] = mine[t];
    if (blockIdx.x % 2) {
        __syncthreads();
        mine[t] = s[n - 1 - t];
    } else {
        __syncthreads();
        mine[t] = s[(t + 1) % n];
    }
}

__global__ void shrinking(const int* v, int* out) {
    __shared__ int s[64];
    int t = threadIdx.x;
    s[t] = v[t];
    for (int step = 32; step > 0; step /= 2) {
        __syncthreads();
        if (t >= step) {
            return;
        }
        s[t] += s[t + step];
    }
    *out = s[0];
}

int main() {
    const int n = 45;
    int* v;
    cudaMallocManaged(&v, (2 * n + 1) * sizeof(int));
    for (int i = 0; i < 2 * n; ++i) {
        v[i] = i;
    }
    reverse<<<2, 96>>>(v, n);
    shrinking<<<1, 64>>>(v, v + 2 * n);
    cudaDeviceSynchronize();
    printf("%d %d %d\n", v[0], v[n], v[2 * n]);
    cudaFree(v);
    return 0;
}

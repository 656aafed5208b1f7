// Lanes exchange values through shared memory, ordered by __syncwarp with whole and half masks.
#include <cstdio>

__global__ void exchange(int* out) {
    __shared__ int s[64];
    int t = threadIdx.x, lane = t % 32, base = t - lane;
    s[t] = t;
    __syncwarp();
    for (int step = 16; step > 0; step /= 2) {
        int other = s[base + (lane ^ step)];
        __syncwarp();
        s[t] += other;
        __syncwarp();
    }
    if (lane < 16) {
        s[t] += lane;
        __syncwarp(0x0000ffff);
        out[t] = s[base + 15 - lane];
    } else {
        out[t] = s[t];
    }
}

int main() {
    int* out;
    cudaMallocManaged(&out, 64 * sizeof(int));
    exchange<<<1, 64>>>(out);
    cudaDeviceSynchronize();
    printf("%d %d %d %d\n", out[0], out[31], out[33], out[63]);
    cudaFree(out);
    return 0;
}

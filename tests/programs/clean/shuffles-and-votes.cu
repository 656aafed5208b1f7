// Every shuffle and vote, and the barriers that count.
#include <cstdio>

__global__ void probe(int* out) {
    const unsigned all = 0xffffffff;
    int t = threadIdx.x, lane = t % 32;
    int* mine = out + t * 12;
    mine[0] = __shfl_sync(all, t, 3);
    mine[1] = __shfl_up_sync(all, t, 2);
    mine[2] = __shfl_down_sync(all, t, 3, 8);
    mine[3] = __shfl_xor_sync(all, t * 0.5, 1) * 2;
    mine[4] = __shfl_sync(all, (long long)t << 32, lane + 1, 16) >> 32;
    unsigned thirds = __ballot_sync(all, lane % 3 == 0);
    mine[5] = __popc(thirds);
    mine[6] = __any_sync(all, t == 40) != 0;
    mine[7] = __all_sync(all, t < 40) != 0;
    mine[8] = lane % 3 == 0 ? __shfl_sync(thirds, t, 30) : -1;
    mine[9] = __syncthreads_count(t % 4 == 0);
    mine[10] = __syncthreads_or(t == 63) != 0;
    mine[11] = __syncthreads_and(t > 0) != 0;
}

int main() {
    int* out;
    cudaMallocManaged(&out, 64 * 12 * sizeof(int));
    probe<<<1, 64>>>(out);
    cudaDeviceSynchronize();
    for (int t : {0, 6, 31, 47}) {
        for (int k = 0; k < 12; ++k) {
            printf("%d ", out[t * 12 + k]);
        }
        printf("\n");
    }
    cudaFree(out);
    return 0;
}

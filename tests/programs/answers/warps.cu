// Shuffles and votes with partial masks, widths, short warps and lanes that have returned.
// finds: warning warp-mask
#include <cstdio>
#define ALL 0xffffffffu
__global__ void k(int c, int* out) {
    const int l = threadIdx.x, v = 100 + l; int r = -1, p;
    switch (c) {
    case 0: r = __shfl_sync(ALL, v, l - 3, 8); break;
    case 1: r = __shfl_up_sync(ALL, v, 3, 4); break;
    case 2: r = __shfl_down_sync(ALL, v, 33); break;
    case 3: r = __shfl_xor_sync(ALL, v, 12, 8); break;
    case 4: r = __shfl_down_sync(ALL, v, (unsigned)-1); break;
    case 5: if (l < 20) r = __shfl_down_sync(0xfffff, v, 8); break;
    case 6: if (l >= 20) return; r = __shfl_down_sync(ALL, v, 8); break;
    case 7: if (l >= 20) return; r = __ballot_sync(ALL, 1); break;
    case 8: if (l >= 20) return; r = __all_sync(ALL, 1) + 2 * __uni_sync(ALL, 1); break;
    case 9: if (l >= 20) return; r = __match_all_sync(ALL, 5, &p); break;
    case 10: if (l >= 20) return; r = __reduce_add_sync(ALL, v); break;
    case 11: r = __ballot_sync(l < 16 ? 0xffff : 0xffff0000, l % 3 == 0); break;
    case 12: r = __match_any_sync(ALL, l % 2 ? 0.f : -0.f); break;
    case 13: if (l % 3 == 0) r = __activemask(); break;
    case 14: if (l % 2) r = __shfl_sync(ALL, v, 0); else r = __shfl_sync(ALL, -v, 1); break;
    case 15: r = sizeof(__shfl_sync(ALL, (char)v, 0)) + 10 * __shfl_sync(ALL, (char)-l, 5); break;
    case 16: if (l >= 20) return; r = __syncthreads_count(1) + 100 * __syncthreads_and(1); break;
    case 17: r = __reduce_min_sync(ALL, l - 4) + __reduce_max_sync(ALL, (unsigned)(l - 4)); break;
    case 18: r = __shfl_down_sync(ALL, v, 8); break;
    case 19: r = __ballot_sync(ALL, 1) ^ __activemask(); break;
    }
    out[l] = r;
}
int main() {
    int h[32], *d; cudaMalloc(&d, sizeof h);
    for (int c = 0; c < 20; ++c) {
        cudaMemset(d, 255, sizeof h);
        k<<<1, c >= 18 ? 20 : 32>>>(c, d);
        printf("%2d %d:", c, cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
        for (int x : h) printf(x > 9999 || x < -999 ? " %x" : " %d", x);
        puts("");
    }
    cudaFree(d);
}

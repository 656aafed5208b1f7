// Cooperative groups: ranks, partial tiles, and the order of a float reduction.
// finds: warning warp-mask
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
namespace cg = cooperative_groups;
__global__ void k(int c, float* out) {
    auto block = cg::this_thread_block();
    auto t8 = cg::tiled_partition<8>(block);
    auto t32 = cg::tiled_partition<32>(block);
    const int l = threadIdx.x; float r = -1;
    switch (c) {
    case 0: r = t8.meta_group_rank() * 10 + t8.meta_group_size(); break;
    case 1: r = t8.ballot(l % 3 == 0); break;
    case 2: r = t8.shfl(l, 11); break;
    case 3: r = t8.shfl_xor(l, 8); break;
    case 4: r = t8.shfl_down(l, 3); break;
    case 5: r = cg::reduce(t32, l == 0 ? 16777216.f : 1.f, cg::plus<float>()) - 16777216.f; break;
    case 6: r = cg::inclusive_scan(t8, l % 8 == 0 ? 16777216.f : 1.f) - 16777216.f; break;
    case 7: r = cg::exclusive_scan(t8, l + 5, cg::less<int>()); break;
    case 8: if (l % 3 == 0) { auto g = cg::coalesced_threads(); r = g.shfl_down(l, 1) + 100 * g.size(); } break;
    case 9: { auto t2 = cg::tiled_partition<2>(t8); r = t2.meta_group_rank() * 10 + t2.meta_group_size(); } break;
    case 10: r = t8.match_any(l / 3); break;
    }
    out[l] = r;
}
int main() {
    float h[32], *d; cudaMalloc(&d, sizeof h);
    for (int c = 0; c < 11; ++c) {
        k<<<1, 32>>>(c, d);
        printf("%2d %d:", c, cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
        for (float x : h) printf(" %g", x);
        puts("");
    }
    cudaFree(d);
}

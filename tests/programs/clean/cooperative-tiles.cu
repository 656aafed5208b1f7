// Cooperative groups: a block, tiles of a fixed size, and a reduction over any group.
#include <cooperative_groups.h>
#include <cstdio>

namespace cg = cooperative_groups;

__device__ int groupSum(cg::thread_group g, int* s, int v) {
    int rank = g.thread_rank();
    for (int step = g.size() / 2; step > 0; step /= 2) {
        s[rank] = v;
        g.sync();
        if (rank < step) {
            v += s[rank + step];
        }
        g.sync();
    }
    return v;
}

__global__ void sums(int* out) {
    __shared__ int s[64];
    cg::thread_block block = cg::this_thread_block();
    int t = block.thread_rank();
    int all = groupSum(block, s, t);
    if (t == 0) {
        out[0] = all + block.group_index().x;
    }
    cg::sync(block);
    cg::thread_group half = cg::tiled_partition(block, 16);
    int part = groupSum(half, s + t / 16 * 16, t);
    if (half.thread_rank() == 0) {
        out[1 + t / 16] = part;
    }
    cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
    int v = t;
    for (int step = tile.size() / 2; step > 0; step /= 2) {
        v += tile.shfl_down(v, step);
    }
    v = tile.shfl(v, 0);
    int votes = tile.ballot(t % 2) + tile.any(t == 60) + tile.all(t > 3);
    if (t == 63) {
        out[5] = v;
        out[6] = votes;
        out[7] = tile.meta_group_rank();
    }
}

int main() {
    int* out;
    cudaMallocManaged(&out, 8 * sizeof(int));
    sums<<<1, 64>>>(out);
    cudaDeviceSynchronize();
    for (int i = 0; i < 8; ++i) {
        printf("%d\n", out[i]);
    }
    cudaFree(out);
    return 0;
}

// Cooperative groups: ranks in a grid and a block, and a tile's reductions, scans and exchanges.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>

namespace cg = cooperative_groups;

__global__ void ranks() {
    const cg::grid_group grid = cg::this_grid();
    const cg::thread_block block = cg::this_thread_block();
    if (grid.thread_rank() == 77) {
        printf("grid: %d threads in %d blocks, block %d at (%u, %u)\n", (int)grid.num_threads(),
               (int)grid.num_blocks(), (int)grid.block_rank(), grid.block_index().x,
               grid.block_index().y);
        printf("block: thread %u of %u at (%u, %u) in %u x %u, alone %u\n", block.thread_rank(),
               block.num_threads(), block.thread_index().x, block.thread_index().y,
               block.dim_threads().x, block.group_dim().y, (unsigned)cg::this_thread().size());
    }
}

__global__ void collectives() {
    const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(cg::this_thread_block());
    const auto tile = cg::tiled_partition<4>(warp);
    const int t = threadIdx.x;
    const int reduced[] = {
        cg::reduce(warp, t, cg::plus<int>()),    cg::reduce(tile, t, cg::less<int>()),
        cg::reduce(tile, t, cg::greater<int>()), cg::reduce(tile, t, cg::bit_and<int>()),
        cg::reduce(tile, t, cg::bit_or<int>()),  cg::reduce(tile, t * t, cg::bit_xor<int>())};
    const float half = cg::reduce(tile, t * 0.5f, cg::plus<float>());
    const int through = cg::inclusive_scan(tile, t);
    const int before = cg::exclusive_scan(tile, t);
    const int highest = cg::inclusive_scan(tile, t % 3, cg::greater<int>());
    const int up = tile.shfl_up(t, 2);
    const int across = tile.shfl_xor(t, 3);
    const unsigned twins = tile.match_any(t / 2);
    int alike;
    const unsigned everyone = tile.match_all(t / 4, alike);
    tile.sync();
    if (t == 42) {
        printf("tile %u of %u\n", (unsigned)tile.meta_group_rank(),
               (unsigned)tile.meta_group_size());
        printf("reduced %d %d %d %d %d %d %g\n", reduced[0], reduced[1], reduced[2], reduced[3],
               reduced[4], reduced[5], half);
        printf("scanned %d %d %d\n", through, before, highest);
        printf("exchanged %d %d %x %x %d\n", up, across, twins, everyone, alike != 0);
    }
}

// Which threads coalesce is up to the GPU, but each group's leader reserves a place for each
// member.
__global__ void gather(int* count, int* places) {
    if (threadIdx.x % 3 == 0) {
        const cg::coalesced_group active = cg::coalesced_threads();
        int first = 0;
        if (active.thread_rank() == 0) {
            first = atomicAdd(count, (int)active.size());
        }
        places[active.shfl(first, 0) + active.thread_rank()] = threadIdx.x;
    }
}

int main() {
    ranks<<<dim3(2, 3), dim3(8, 2)>>>();
    cudaDeviceSynchronize();
    collectives<<<1, 64>>>();
    cudaDeviceSynchronize();
    int *count, *places, sum = 0;
    cudaMallocManaged(&count, sizeof(int));
    cudaMallocManaged(&places, 64 * sizeof(int));
    *count = 0;
    gather<<<1, 64>>>(count, places);
    cudaDeviceSynchronize();
    for (int i = 0; i < *count; ++i) {
        sum += places[i];
    }
    printf("gathered %d with a sum of %d\n", *count, sum);
    cudaFree(count);
    cudaFree(places);
    return 0;
}

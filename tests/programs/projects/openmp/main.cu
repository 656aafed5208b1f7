#include <cstdio>
#include <nvtx3/nvToolsExt.h>
#include <nvtx3/nvtx3.hpp>
#include <omp.h>

constexpr int parts = 4;
constexpr int each = 64;

__global__ void fill(int* cells, int value) {
    cells[threadIdx.x] = value;
}

int main() {
    NVTX3_FUNC_RANGE();
    nvtx3::scoped_range whole{"whole"};
    static int host[parts * each];
    int* cells;
    cudaMalloc(&cells, sizeof host);
    nvtxRangePushA("fill");
    omp_set_num_threads(parts);
#pragma omp parallel
    {
        const int part = omp_get_thread_num();
        cudaStream_t stream;
        cudaStreamCreate(&stream);
        fill<<<1, each, 0, stream>>>(cells + part * each, part + 1);
        cudaStreamSynchronize(stream);
        cudaStreamDestroy(stream);
    }
    nvtxRangePop();
    nvtxEventAttributes_t event = {};
    event.version = NVTX_VERSION;
    event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
    event.messageType = NVTX_MESSAGE_TYPE_ASCII;
    event.message.ascii = "sum";
    const nvtxRangeId_t range = nvtxRangeStartEx(&event);
    cudaMemcpy(host, cells, sizeof host, cudaMemcpyDeviceToHost);
    int total = 0;
#pragma omp parallel for reduction(+ : total)
    for (int i = 0; i < parts * each; ++i) {
        total += host[i];
    }
    nvtxRangeEnd(range);
    printf("%d\n", total);
    cudaFree(cells);
}

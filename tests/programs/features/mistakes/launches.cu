// Mistakes with graphs, grid barriers, child kernels and half precision. The argument chooses one.
#include <cooperative_groups.h>
#include <cstring>
#include <cuda_fp16.h>

constexpr int count = 64;
const char* mistake = "";
bool is(const char* name) {
    return strcmp(mistake, name) == 0;
}

__global__ void fill(int* cells) {
    // overrun: error out-of-bounds: cells
    cells[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

__global__ void mirror(int* cells, int* out, bool waits, unsigned blocks) {
    const auto grid = cooperative_groups::this_grid();
    if (blockIdx.x >= blocks) {
        return;
    }
    cells[grid.thread_rank()] = grid.thread_rank();
    // ordinary: error launch-config: cudaLaunchCooperativeKernel
    // returned: error barrier-divergence: never ends
    if (waits) {
        grid.sync();
    }
    // unordered: error race: cells
    out[grid.thread_rank()] = cells[count - 1 - grid.thread_rank()];
}

__global__ void parent(int* cells, int threads, bool local) {
    int own[count];
    // child: error launch-config: 1,024
    // local: error launch-config: local or shared
    fill<<<1, threads>>>(local ? own : cells);
}

__global__ void twice(half* numbers, int offset) {
    // odd: error misaligned: numbers
    ((half2*)(numbers + offset))[threadIdx.x] *= half2(2, 2);
}

int main(int argc, char** arguments) {
    mistake = argc > 1 ? arguments[1] : "";
    int *cells, *out, *pinned, *late = nullptr;
    cudaMalloc(&cells, count * sizeof(int));
    cudaMalloc(&out, count * sizeof(int));
    cudaMallocHost(&pinned, count * sizeof(int));
    cudaStream_t stream, side;
    cudaStreamCreate(&stream);
    cudaStreamCreate(&side);
    cudaEvent_t fork;
    cudaEventCreate(&fork);

    // legacy: error graph: cannot be captured
    cudaStreamBeginCapture(is("legacy") ? 0 : stream, cudaStreamCaptureModeGlobal);
    // stream: error graph: default stream is used
    fill<<<is("overrun") ? 2 : 1, count, 0, is("stream") ? 0 : stream>>>(cells);
    // wait: error graph: cudaDeviceSynchronize
    if (is("wait")) {
        cudaDeviceSynchronize();
    }
    // allocate: error graph: An allocation
    if (is("allocate")) {
        cudaMalloc(&late, 4);
    }
    // copy: error copy-overrun: past the end
    cudaMemcpyAsync(pinned, cells, (is("copy") ? 2 : 1) * count * sizeof(int),
                    cudaMemcpyDeviceToHost, stream);
    if (is("unjoined")) {
        cudaEventRecord(fork, stream);
        cudaStreamWaitEvent(side, fork);
        fill<<<1, count, 0, side>>>(out);
    }
    cudaGraph_t graph = nullptr;
    // unjoined: error graph: not joined
    cudaStreamEndCapture(stream, &graph);
    cudaGraphExec_t instance = nullptr;
    if (!is("instance")) {
        cudaGraphInstantiate(&instance, graph);
    }
    // instance: error graph: cudaGraphInstantiate
    cudaGraphLaunch(instance, stream);
    if (!is("early")) {
        cudaStreamSynchronize(stream);
    }
    // early: error missing-sync: pinned
    if (pinned[0] == 2) {
        return 1;
    }

    bool waits = !is("unordered");
    unsigned blocks = is("returned") ? 1 : 2;
    void* values[] = {&cells, &out, &waits, &blocks};
    if (is("value")) {
        values[0] = cells;
    }
    if (is("ordinary")) {
        mirror<<<2, count / 2>>>(cells, out, waits, blocks);
    }
    // large: error launch-config: more blocks than fit
    // value: error host-touches-device: cells
    cudaLaunchCooperativeKernel(mirror, is("large") ? 100000 : 2, count / 2, values);

    parent<<<1, 1>>>(cells, is("child") ? 2000 : count, is("local"));

    half* numbers;
    float floats[count] = {0.1f, 0.7f, 3.3f};
    cudaMalloc(&numbers, count * sizeof(half));
    cudaMemset(numbers, 0, count * sizeof(half));
    // floats: error copy-overrun: float
    if (is("floats")) {
        cudaMemcpy(numbers, floats, sizeof floats, cudaMemcpyHostToDevice);
    }
    twice<<<1, 8>>>(numbers, is("odd"));
    cudaFree(numbers);
    cudaFree(cells);
    cudaFree(out);
    cudaFreeHost(pinned);
}

// Graphs that are captured from one stream and from two, launched often, and updated.
#include <cstdio>

constexpr int count = 32;

__global__ void add(int* cells, int amount) {
    cells[threadIdx.x] += amount;
}
__global__ void join(int* cells, const int* others) {
    cells[threadIdx.x] *= others[threadIdx.x];
}

void CUDART_CB tally(void* rounds) {
    ++*static_cast<int*>(rounds);
}

cudaGraph_t capture(cudaStream_t stream, int* host, int* left, int* right, int amount,
                    int* rounds) {
    cudaStream_t side;
    cudaEvent_t fork, done;
    cudaStreamCreate(&side);
    cudaEventCreate(&fork);
    cudaEventCreate(&done);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaEventRecord(fork, stream);
    cudaStreamWaitEvent(side, fork);
    cudaMemsetAsync(right, 0, count * sizeof(int), side);
    add<<<1, count, 0, side>>>(right, 2);
    cudaEventRecord(done, side);
    cudaMemcpyAsync(left, host, count * sizeof(int), cudaMemcpyHostToDevice, stream);
    add<<<1, count, 0, stream>>>(left, amount);
    cudaStreamWaitEvent(stream, done);
    join<<<1, count, 0, stream>>>(left, right);
    cudaMemcpyAsync(host, left, count * sizeof(int), cudaMemcpyDeviceToHost, stream);
    cudaLaunchHostFunc(stream, tally, rounds);
    cudaStreamCaptureStatus status;
    cudaStreamIsCapturing(side, &status);
    cudaGraph_t graph;
    cudaStreamEndCapture(stream, &graph);
    size_t nodes = 0;
    cudaGraphGetNodes(graph, nullptr, &nodes);
    printf("status %d, %zu nodes\n", status, nodes);
    cudaEventDestroy(fork);
    cudaEventDestroy(done);
    cudaStreamDestroy(side);
    return graph;
}

int main() {
    int *host, *left, *right, rounds = 0;
    cudaMallocHost(&host, count * sizeof(int));
    cudaMalloc(&left, count * sizeof(int));
    cudaMalloc(&right, count * sizeof(int));
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaGraph_t graph = capture(stream, host, left, right, 1, &rounds);
    cudaGraphExec_t instance;
    cudaGraphInstantiate(&instance, graph, NULL, NULL, 0);
    cudaGraphDestroy(graph);

    for (int i = 0; i < count; ++i) {
        host[i] = i;
    }
    for (int round = 0; round < 3; ++round) {
        cudaGraphLaunch(instance, stream);
    }
    cudaStreamSynchronize(stream);
    printf("%d after %d rounds\n", host[5], rounds);

    graph = capture(stream, host, left, right, 100, &rounds);
    cudaGraphExecUpdateResultInfo update;
    cudaGraphExecUpdate(instance, graph, &update);
    cudaGraphLaunch(instance, 0);
    cudaDeviceSynchronize();
    printf("%d after %d rounds, update %d\n", host[5], rounds, update.result);
    cudaGraphExecDestroy(instance);
    cudaGraphDestroy(graph);
    cudaStreamDestroy(stream);
    cudaFree(left);
    cudaFree(right);
    cudaFreeHost(host);
    puts(cudaGetErrorName(cudaGetLastError()));
}

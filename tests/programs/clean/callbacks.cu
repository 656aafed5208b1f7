// Memory is allocated and freed in stream order, and host functions run between a stream's kernels.
#include <cstdio>

struct Log {
    const int* result;
    int seen[2];
    cudaError_t status;
};

__global__ void set(int* cell, int value) {
    *cell = value;
}

void CUDART_CB afterFirst(void* data) {
    Log* log = (Log*)data;
    log->seen[0] = *log->result;
}

void CUDART_CB afterSecond(cudaStream_t, cudaError_t status, void* data) {
    Log* log = (Log*)data;
    log->seen[1] = *log->result;
    log->status = status;
}

int main() {
    int least, greatest;
    cudaDeviceGetStreamPriorityRange(&least, &greatest);
    cudaStream_t stream;
    cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, greatest);
    int *cell, *result;
    cudaMallocHost(&result, sizeof(int));
    cudaMallocAsync(&cell, sizeof(int), stream);
    Log log = {result, {0, 0}, cudaErrorUnknown};

    set<<<1, 1, 0, stream>>>(cell, 11);
    cudaMemcpyAsync(result, cell, sizeof(int), cudaMemcpyDeviceToHost, stream);
    cudaLaunchHostFunc(stream, afterFirst, &log);
    set<<<1, 1, 0, stream>>>(cell, 22);
    cudaMemcpyAsync(result, cell, sizeof(int), cudaMemcpyDeviceToHost, stream);
    cudaStreamAddCallback(stream, afterSecond, &log, 0);
    const cudaError_t freed = cudaFreeAsync(cell, stream);
    cudaStreamSynchronize(stream);

    printf("%d %d %s\n", log.seen[0], log.seen[1], cudaGetErrorName(log.status));
    printf("%d %s\n", greatest <= least, cudaGetErrorName(freed));
    cudaStreamDestroy(stream);
    cudaFreeHost(result);
    return 0;
}

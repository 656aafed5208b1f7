// Results are read after a blocking copy, each kind of wait, a successful query and cudaFree.
#include <cstdio>

__global__ void set(int* v, int value) {
    *v = value;
}

int main() {
    int *v, *d, spare;
    cudaMallocManaged(&v, sizeof(int));
    cudaMalloc(&d, sizeof(int));
    cudaMemset(d, 0, sizeof(int));
    cudaStream_t s;
    cudaEvent_t e;
    cudaStreamCreate(&s);
    cudaEventCreateWithFlags(&e, cudaEventDisableTiming);
    set<<<1, 1>>>(v, 1);
    cudaMemcpy(&spare, d, sizeof spare, cudaMemcpyDeviceToHost);
    printf("copy %d\n", *v);

    set<<<1, 1, 0, s>>>(v, 2);
    cudaEventRecord(e, s);
    cudaEventSynchronize(e);
    printf("event %d\n", *v);

    set<<<1, 1, 0, s>>>(v, 3);
    while (cudaStreamQuery(s) == cudaErrorNotReady) {
    }
    printf("stream query %d\n", *v);

    set<<<1, 1, 0, s>>>(v, 4);
    cudaEventRecord(e, s);
    while (cudaEventQuery(e) != cudaSuccess) {
    }
    printf("event query %d\n", *v);

    // The default stream waits for the ordinary streams.
    set<<<1, 1, 0, s>>>(v, 5);
    cudaMemcpy(&spare, d, sizeof spare, cudaMemcpyDeviceToHost);
    printf("copy after a stream %d\n", *v);

    set<<<1, 1>>>(v, 6);
    cudaFree(d);
    printf("free %d\n", *v);
    cudaEventDestroy(e);
    cudaStreamDestroy(s);
    cudaFree(v);
    return 0;
}

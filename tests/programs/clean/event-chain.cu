// One stream waits for another's event, so that waiting for it covers both.
#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        cudaError_t status = (call);                                                               \
        if (status != cudaSuccess) {                                                               \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status));                \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

__global__ void bump(int* v, int* note) {
    v[threadIdx.x] += threadIdx.x;
    if (threadIdx.x == 0) {
        *note = 7;
    }
}

int main() {
    const size_t bytes = 8 * sizeof(int);
    int *d, *h, *note;
    CHECK(cudaMalloc(&d, bytes));
    CHECK(cudaMallocHost(&h, bytes));
    CHECK(cudaMallocHost(&note, sizeof(int)));
    cudaStream_t work, copy;
    cudaEvent_t start, done;
    CHECK(cudaStreamCreate(&work));
    CHECK(cudaStreamCreate(&copy));
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&done));
    CHECK(cudaEventRecord(start, work));
    CHECK(cudaMemsetAsync(d, 0, bytes, work));
    bump<<<1, 8, 0, work>>>(d, note);
    CHECK(cudaEventRecord(done, work));
    CHECK(cudaStreamWaitEvent(copy, done, 0));
    CHECK(cudaMemcpyAsync(h, d, bytes, cudaMemcpyDeviceToHost, copy));
    CHECK(cudaStreamSynchronize(copy));
    printf("%d %d\n", h[7], *note);
    float ms = -1;
    CHECK(cudaEventElapsedTime(&ms, start, done));
    printf("%s\n", ms >= 0 ? "timed" : "not timed");
    cudaEventDestroy(start);
    cudaEventDestroy(done);
    cudaStreamDestroy(work);
    cudaStreamDestroy(copy);
    cudaFreeHost(h);
    cudaFreeHost(note);
    cudaFree(d);
    return 0;
}

// Chunks go through three streams, and each is read once its own stream is done.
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

__global__ void affine(float* v) {
    v[blockIdx.x * blockDim.x + threadIdx.x] = v[blockIdx.x * blockDim.x + threadIdx.x] * 2 + 1;
}

int main() {
    const int parts = 3, chunk = 64;
    const size_t bytes = chunk * sizeof(float);
    float *h, *d;
    CHECK(cudaMallocHost((void**)&h, parts * bytes));
    CHECK(cudaMalloc((void**)&d, parts * bytes));
    cudaStream_t streams[parts];
    for (int k = 0; k < parts; ++k) {
        float *hk = h + k * chunk, *dk = d + k * chunk;
        for (int i = 0; i < chunk; ++i) {
            hk[i] = k * 100 + i;
        }
        CHECK(cudaStreamCreateWithFlags(&streams[k], cudaStreamNonBlocking));
        CHECK(cudaMemcpyAsync(dk, hk, bytes, cudaMemcpyHostToDevice, streams[k]));
        affine<<<2, 32, 0, streams[k]>>>(dk);
        CHECK(cudaMemcpyAsync(hk, dk, bytes, cudaMemcpyDeviceToHost, streams[k]));
    }
    for (int k = 0; k < parts; ++k) {
        CHECK(cudaStreamSynchronize(streams[k]));
        printf("%g\n", h[k * chunk + chunk - 1]);
        CHECK(cudaStreamDestroy(streams[k]));
    }
    CHECK(cudaFreeHost(h));
    CHECK(cudaFree(d));
    return 0;
}

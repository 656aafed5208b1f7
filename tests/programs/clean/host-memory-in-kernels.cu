// A kernel uses pinned, mapped and registered host memory.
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

__global__ void combine(const int* pinned, const int* mapped, int* registered) {
    registered[threadIdx.x] += pinned[threadIdx.x] * mapped[threadIdx.x];
}

int main() {
    CHECK(cudaSetDeviceFlags(cudaDeviceMapHost));
    const int n = 16;
    const size_t bytes = n * sizeof(int);
    int *pinned, *mapped, *d_mapped, *d_registered;
    CHECK(cudaMallocHost(&pinned, bytes));
    CHECK(cudaHostAlloc(&mapped, bytes, cudaHostAllocMapped | cudaHostAllocPortable));
    CHECK(cudaHostGetDevicePointer(&d_mapped, mapped, 0));
    int* plain = (int*)aligned_alloc(4096, 4096);
    CHECK(cudaHostRegister(plain, 4096, cudaHostRegisterMapped));
    CHECK(cudaHostGetDevicePointer(&d_registered, plain, 0));
    for (int i = 0; i < n; ++i) {
        pinned[i] = i;
        mapped[i] = 3;
        plain[i] = 100;
    }
    combine<<<1, n>>>(pinned, d_mapped, d_registered);
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaHostUnregister(plain));
    printf("%d %d\n", plain[0], plain[n - 1]);
    free(plain);
    CHECK(cudaFreeHost(pinned));
    CHECK(cudaFreeHost(mapped));
    return 0;
}

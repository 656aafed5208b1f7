// Static objects, smart pointers and an exit handler free the memory; host memory may stay.
#include <cstdio>
#include <cstdlib>
#include <memory>

struct Pool {
    int* data = nullptr;

    ~Pool() { cudaFree(data); }
};

Pool pool;
int* late;

struct Release {
    void operator()(int* p) const { cudaFree(p); }
};

int* scratch() {
    static std::unique_ptr<int, Release> kept;
    if (!kept) {
        int* p;
        cudaMalloc(&p, 4 * sizeof(int));
        kept.reset(p);
    }
    return kept.get();
}

__global__ void fill(int* a, int* b, int* c) {
    a[threadIdx.x] = threadIdx.x;
    b[threadIdx.x] = a[threadIdx.x] + 1;
    c[threadIdx.x] = b[threadIdx.x] * 2;
}

int main() {
    cudaFree(0);
    cudaMalloc(&pool.data, 4 * sizeof(int));
    cudaMalloc(&late, 4 * sizeof(int));
    atexit([] { cudaFree(late); });
    fill<<<1, 4>>>(pool.data, scratch(), late);
    int* out = (int*)malloc(4 * sizeof(int));
    cudaMemcpy(out, late, 4 * sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d\n", out[3]);
    return 0;
}

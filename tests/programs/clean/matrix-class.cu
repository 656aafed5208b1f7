// Classes with methods on both sides, recursion, and code that differs by __CUDA_ARCH__.
#include <cstdio>

class View {
public:
    __host__ __device__ View(int* cells, int w) : cells_(cells), w_(w) {}

    __host__ __device__ int& operator()(int y, int x) const { return cells_[y * w_ + x]; }

private:
    int* cells_;
    int w_;
};

struct Counter {
    int n = 0;

    __device__ __forceinline__ Counter& add(int k) {
        n += k;
        return *this;
    }
};

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
    return 1000;
#else
    return 0;
#endif
}

__device__ __noinline__ int gcd(int a, int b) {
    return b ? gcd(b, a % b) : a;
}

__global__ void __launch_bounds__(64) fill(View m) {
    Counter c;
    m(threadIdx.y, threadIdx.x) = c.add(gcd(threadIdx.x + 1, 2 * threadIdx.y + 2)).add(side()).n;
}

int main() {
    int cells[24];
    int* d;
    cudaMalloc(&d, sizeof cells);
    fill<<<1, dim3(6, 4)>>>(View(d, 6));
    cudaMemcpy(cells, d, sizeof cells, cudaMemcpyDeviceToHost);
    View m(cells, 6);
    printf("%d %d %d\n", m(2, 5), m(3, 3), side());
    cudaFree(d);
    return 0;
}

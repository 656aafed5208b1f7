// Kernel templates take functors, use lambdas inside, and are launched through a pointer.
#include <iostream>
#include <numeric>

namespace ops {
struct Scale {
    float by;

    __host__ __device__ float operator()(float x) const { return x * by; }
};

template <class T>
struct Square {
    __device__ T operator()(T x) const { return x * x; }
};

template <class T, class F>
__global__ void apply(T* v, F f) {
    v[threadIdx.x] = f(v[threadIdx.x]);
}
} // namespace ops

template <class F>
__device__ void repeat(int n, F f) {
    for (int i = 0; i < n; ++i) {
        f(i);
    }
}

template <int N>
static __global__ void prefix(float* v) {
    float sum = 0;
    repeat(N, [&](int i) { v[i] = sum += v[i]; });
}

__device__ float half(float x) {
    return x / 2;
}

__device__ float negated(float x) {
    return -x;
}

__global__ void choose(float* v) {
    float (*f)(float) = threadIdx.x % 2 ? half : negated;
    v[threadIdx.x] = f(v[threadIdx.x]);
}

int main() {
    float* v;
    cudaMallocManaged(&v, 6 * sizeof(float));
    std::iota(v, v + 6, 1.0f);
    auto run = [&](auto f) { ops::apply<<<1, 6>>>(v, f); };
    run(ops::Scale{2});
    run(ops::Square<float>());
    void (*kernel)(float*) = prefix<6>;
    kernel<<<1, 1>>>(v);
    choose<<<1, 6>>>(v);
    cudaDeviceSynchronize();
    std::cout << v[4] << " " << v[5] << " " << ops::Scale{3}(2) << std::endl;
    cudaFree(v);
    return 0;
}

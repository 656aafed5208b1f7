// Lambdas that are written in host code and run in a kernel. nvcc needs --extended-lambda for them.
#include <cstdio>

template <class Body>
__global__ void forEach(Body body) {
    body(threadIdx.x);
}

int main() {
    int* v;
    cudaMallocManaged(&v, 4 * sizeof(int));
    int step = 3;
    const auto square = [] __host__ __device__(int x) { return x * x; };
    forEach<<<1, 4>>>([=] __device__(int i) { v[i] = i * step; });
    forEach<<<1, 4>>>([=] __device__(int i) { v[i] = square(v[i]); });
    cudaDeviceSynchronize();
    printf("%d %d %d %d, %d\n", v[0], v[1], v[2], v[3], square(5));
    cudaFree(v);
    return 0;
}

// A block of 40 by 40 has more than 1024 threads.
#include <cstdio>
#include <vector>

const int N = 40;

__global__ void table(int* m) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    m[y * N + x] = x * y;
}

int main() {
    std::vector<int> m(N * N);
    int* d;
    cudaMalloc(&d, N * N * sizeof(int));
#ifdef FIXED
    dim3 grid(N / 8, N / 8), block(8, 8);
#else
    dim3 grid(1, 1), block(N, N);
#endif
    table<<<grid, block>>>(d); // expect: error launch-config
    cudaMemcpy(m.data(), d, N * N * sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d\n", m.back());
    cudaFree(d);
    return 0;
}

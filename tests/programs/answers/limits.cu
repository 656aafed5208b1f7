// Launch bounds, shared memory opt-in, occupancy, the device heap. Launches are refused; none faults.
// finds: error launch-config
#include <cstdio>
#define A(...) do { __VA_ARGS__; cudaError_t r = cudaGetLastError(); printf("%-84s %s %d\n", #__VA_ARGS__, cudaGetErrorName(r), cudaDeviceSynchronize()); } while (0)
#define DYNAMIC cudaFuncAttributeMaxDynamicSharedMemorySize
__device__ int sink; __device__ void* kept;
__global__ void __launch_bounds__(128) bounded() {}
__global__ void plain() {}
__global__ void with32k(int i) { __shared__ volatile int s[8192]; s[i] = i; sink = s[i]; }
__global__ void heap(size_t n) { void* p = malloc(n); printf("malloc(%d MiB) %s\n", (int)(n >> 20), p ? "given" : "null"); free(p); }
__global__ void make() { kept = malloc(64); memset(kept, 0, 64); }
__global__ void drop() { free(kept); }
int main() {
    A(bounded<<<1, 128>>>()); A(bounded<<<1, 256>>>());
    A(with32k<<<1, 1, 16384>>>(0)); A(with32k<<<1, 1, 16385>>>(0));
    A(cudaFuncSetAttribute(with32k, DYNAMIC, 199680)); A(cudaFuncSetAttribute(with32k, DYNAMIC, 232448)); A(with32k<<<1, 1, 232448>>>(0));
    A(cudaFuncSetAttribute(plain, DYNAMIC, 1024)); A(plain<<<1, 1, 2048>>>()); A(cudaFuncSetAttribute(plain, DYNAMIC, 49152));
    A(cudaFuncSetAttribute(plain, cudaFuncAttributePreferredSharedMemoryCarveout, 200));
    int n, grid, block;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&n, plain, 128, 49152); printf("occupancy, 48 KiB dynamic %d\n", n);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&n, with32k, 64, 0); printf("occupancy, 32 KiB static %d\n", n);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&n, plain, 2048, 0); printf("occupancy, 2048 threads %d\n", n);
    cudaOccupancyMaxPotentialBlockSize(&grid, &block, bounded); printf("best block of bounded %d\n", block);
    A(heap<<<1, 1>>>(1 << 20)); A(heap<<<1, 1>>>(16 << 20));
    A(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
    void* p; char host[64];
    make<<<1, 1>>>(); cudaMemcpyFromSymbol(&p, kept, sizeof p);
    A(cudaMemcpy(host, p, 64, cudaMemcpyDeviceToHost));
    A(drop<<<1, 1>>>());
}

// Calls and stores that nvcc builds and a GPU cannot run.
#include <cstdio>
#include <cstring>

#ifdef FIXED
constexpr bool fixed = true;
#else
constexpr bool fixed = false;
#endif

__host__ __device__ int successor(int x) {
    return x + 1;
}
__device__ int (*onDevice)(int) = successor;

__global__ void apply(int (*function)(int)) {
    // next: error device-touches-host: a pointer that the host has taken
    printf("%d\n", function(1));
}

void hostPointer() {
    int (*function)(int) = successor;
    if (fixed) {
        cudaMemcpyFromSymbol(&function, onDevice, sizeof function);
    }
    apply<<<1, 1>>>(function);
}

__constant__ int weights[4] = {1, 2, 3, 4};
__device__ int copies[4];

__global__ void halve() {
#ifdef FIXED
    copies[threadIdx.x] = weights[threadIdx.x] / 2;
#else
    // next: error constant-write: writes into weights
    weights[threadIdx.x] /= 2;
#endif
}

void constantStore() {
    halve<<<1, 4>>>();
}

__device__ int path[400];

__device__ void descend(int depth) {
    if (depth > 0) {
        // next: error out-of-bounds: cudaLimitStackSize
        descend(depth - 1);
    }
    path[depth] = depth;
}

// nvcc makes a loop of this one.
__device__ int sumTo(int n) {
    return n == 0 ? 0 : n + sumTo(n - 1);
}

__global__ void recurse(int depth) {
    descend(depth);
    printf("%d %d\n", path[depth], sumTo(5 * depth));
}

void recursion() {
    if (fixed) {
        cudaDeviceSetLimit(cudaLimitStackSize, 32 << 10);
    }
    recurse<<<1, 1>>>(399);
}

int hostOnly() {
    return 1;
}

template <class T>
__host__ __device__ int either(T onHost) {
    // next: error device-touches-host: calls hostOnly, which is a host function
    return onHost ? hostOnly() : 2;
}

__global__ void choose(bool onHost) {
    printf("%d\n", either(onHost));
}

int main(int count, char** words) {
    const auto runs = [&](const char* name) {
        return fixed || (count > 1 && strcmp(words[1], name) == 0);
    };
    if (runs("hostPointer")) { // alone: hostPointer
        hostPointer();
    }
    if (runs("constantStore")) { // alone: constantStore
        constantStore();
    }
    if (runs("recursion")) { // alone: recursion
        recursion();
    }
    if (count == 1) {
        choose<<<1, 1>>>(!fixed);
    }
    cudaDeviceSynchronize();
    printf("%d\n", either(true));
}

// Threads share words and structs but never bytes, and take output slots from an atomic.
#include <algorithm>
#include <cstdio>

struct Pair {
    short low, high;
};

__global__ void split(char* bytes, Pair* pairs, int* slots, int* used) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    bytes[t] = t;
    if (t % 2) {
        pairs[t / 2].high = t;
    } else {
        pairs[t / 2].low = -t;
    }
    if (t % 5 == 0) {
        slots[atomicAdd(used, 1)] = t;
    }
}

__global__ void redBlack(char* v, int n, int colour) {
    int i = 2 * threadIdx.x + colour;
    if (i > 0 && i < n - 1) {
        v[i] = (v[i - 1] + v[i + 1]) % 50;
    }
}

int main() {
    const int n = 42;
    char* bytes;
    Pair* pairs;
    int *slots, *used;
    cudaMallocManaged(&bytes, n);
    cudaMallocManaged(&pairs, n / 2 * sizeof(Pair));
    cudaMallocManaged(&slots, n * sizeof(int));
    cudaMallocManaged(&used, sizeof(int));
    *used = 0;
    split<<<6, 7>>>(bytes, pairs, slots, used);
    for (int k = 0; k < 4; ++k) {
        redBlack<<<1, n / 2>>>(bytes, n, k % 2);
    }
    cudaDeviceSynchronize();
    std::sort(slots, slots + *used);
    printf("%d %d %d %d %d\n", bytes[9], pairs[4].low, pairs[4].high, *used, slots[*used - 1]);
    cudaFree(bytes);
    cudaFree(pairs);
    cudaFree(slots);
    cudaFree(used);
    return 0;
}

// Each thread keeps its own values, arrays and parameters while it waits at barriers and shuffles,
// whether it waits in the kernel itself or in a function that the kernel calls.
#include <cstdio>

constexpr int threads = 70, blocks = 3;

struct Settings {
    int steps[6];
    double scale;
};

__device__ int fromNeighbour(int* shared, int value) {
    shared[threadIdx.x] = value;
    __syncthreads();
    const int taken = shared[(threadIdx.x + 1) % blockDim.x];
    __syncthreads();
    return taken;
}

__device__ unsigned rankOf(const uint3& index, const dim3& size) {
    return index.x + size.x * index.y;
}

template <int length>
__global__ void keepLocals(Settings settings, long long* out) {
    __shared__ int shared[threads];
    const int t = rankOf(threadIdx, blockDim);
    int history[length];
    for (int i = 0; i < length; ++i) {
        history[i] = t * i + blockIdx.x;
    }
    int* cursor = history + t % length;
    settings.steps[t % 6] += t;
    double sum = 0;
    for (int round = 0; round < 6; ++round) {
        for (int k = 0; k <= round; ++k) {
            sum += settings.scale * settings.steps[k];
        }
        const int even = __syncthreads_count((t + round) % 2 == 0 && t < 9);
        *cursor += even + fromNeighbour(shared, t * round);
        if (round % 2 == 1) {
            __syncthreads();
            sum += even;
        }
    }
    out[blockIdx.x * threads + t] = (long long)sum + history[t % length] + history[length - 1];
}

__global__ void endEarly(Settings settings, long long* out) {
    const int t = threadIdx.x;
    settings.steps[t % 6] = -1;
    out[blockIdx.x * threads + t] = settings.steps[(t + 1) % 6];
    if (t >= 64) {
        return;
    }
    int value = t + blockIdx.x;
    for (int offset = 16; offset > 0; offset /= 2) {
        value += __shfl_xor_sync(~0u, value, offset) % 7;
        __syncthreads();
    }
    out[blockIdx.x * threads + t] += value * __popc(__ballot_sync(~0u, value % 3 == 0));
}

void printChecksum(const long long* d) {
    long long h[blocks * threads];
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    long long checksum = 0;
    for (const long long value : h) {
        checksum = (checksum * 31 + value) % 1000000007;
    }
    printf("%lld %lld %lld\n", h[1], h[blocks * threads - 1], checksum);
}

int main() {
    const Settings settings{{1, 2, 3, 4, 5, 6}, 0.5};
    long long* d;
    cudaMalloc(&d, blocks * threads * sizeof(long long));
    keepLocals<5><<<blocks, threads>>>(settings, d);
    printChecksum(d);
    keepLocals<3000><<<blocks, threads>>>(settings, d);
    printChecksum(d);
    endEarly<<<blocks, threads>>>(settings, d);
    printChecksum(d);
    cudaFree(d);
    return 0;
}

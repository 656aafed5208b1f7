// Makes one launch with enough blocks to run on several cores. The argument names the case. What is
// unusual about a case happens far into the grid, mostly in its last block.
#include <cstdio>
#include <cstring>

constexpr int threads = 128, blocks = 600, n = threads * blocks, last = blocks - 1;

__device__ int gridIndex() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void mirror(const float* in, float* out) {
    __shared__ float tile[threads];
    tile[threadIdx.x] = in[gridIndex()];
    __syncthreads();
    out[gridIndex()] = tile[threads - 1 - threadIdx.x];
}

// The threads of different workers have their variables in different regions of memory.
__global__ void whichWorker(const float*, float* out) {
    int local = 0;
    out[gridIndex()] = (size_t)&local / (700 << 20) % 1000;
}

__global__ void overrun(const float* in, float* out) {
    out[gridIndex() + (gridIndex() == n - 1)] = in[gridIndex()]; // overrun: error out-of-bounds
}

__global__ void sharedRace(const float* in, float* out) {
    __shared__ float tile[threads];
    tile[threadIdx.x] = in[gridIndex()];
    if (blockIdx.x != last) {
        __syncthreads();
    }
    out[gridIndex()] = tile[threadIdx.x / 2]; // sharedRace: error race
}

__global__ void sharedUnwritten(const float* in, float* out) {
    __shared__ float tile[threads];
    if (gridIndex() != n - 1) {
        tile[threadIdx.x] = in[gridIndex()];
    }
    __syncthreads();
    out[gridIndex()] = 2 * tile[threadIdx.x]; // sharedUnwritten: error uninitialised
}

__global__ void lateBlocksRace(const float* in, float* out) {
    const int i = gridIndex();
    out[i] = in[i] + 1;
    if (i == n - 1) {
        out[i] = out[n / 2]; // lateBlocksRace: error race
    }
}

__global__ void raceWithFirstBlock(const float* in, float* out) {
    const int i = gridIndex();
    out[i == n - 1 ? 3 : i] += in[i]; // raceWithFirstBlock: error race
}

__global__ void writesItsInput(float* in, float* out) {
    const int i = gridIndex();
    out[i] = in[i]; // writesItsInput: error race
    if (i == n - 1) {
        in[n / 2] = -1;
    }
}

__global__ void divergent(const float* in, float* out) {
    if (blockIdx.x == last && threadIdx.x < 5) {
        __syncthreads(); // divergent: error barrier-divergence
    } else {
        __syncthreads();
    }
    out[gridIndex()] += in[gridIndex()];
}

// The fault ends the kernel, so the later blocks never come to their loop.
__global__ void faultBeforeLoop(const float* in, float* out) {
    while (blockIdx.x > 300) {
    }
    const float* from = blockIdx.x == 300 ? nullptr : in;
    out[gridIndex()] = from[threadIdx.x]; // faultBeforeLoop: error out-of-bounds
}

__device__ int descend(int depth) {
    return depth < 0 ? 0 : descend(depth + 1) + 1;
}

__global__ void overflow(const float*, float* out) {
    out[gridIndex()] += descend(blockIdx.x == last ? 0 : -1);
}

__global__ void prints(const float* in, float* out) {
    out[gridIndex()] += in[gridIndex()];
    if (blockIdx.x >= 200 && gridIndex() % (20 * threads) == 0) {
        printf("%d ", blockIdx.x);
    }
}

// The order of the additions shows in the sum's last digits.
__global__ void atomicSum(const float* in, float* out) {
    atomicAdd(out, 1.0f / (1 + in[gridIndex()]));
}

__global__ void inPlaceTree(const float*, float* out) {
    for (int stride = blockIdx.x < 200 ? 0 : threads / 2; stride > 0; stride /= 2) {
        if (threadIdx.x < stride) {
            out[gridIndex()] += out[gridIndex() + stride];
        }
        __syncthreads();
    }
}

__global__ void bytes(const float* in, float* out) {
    unsigned char* pixels = (unsigned char*)out;
    pixels[threadIdx.x * blocks + blockIdx.x] = (int)in[gridIndex()] % 61;
}

__global__ void sharedHistogram(const float* in, float* out) {
    extern __shared__ int bins[];
    bins[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&bins[(int)in[gridIndex()] % 10], 1);
    __syncthreads();
    out[gridIndex()] = bins[threadIdx.x] + __shfl_down_sync(~0u, threadIdx.x, 1);
}

__global__ void rows(float** table) {
    table[blockIdx.x][threadIdx.x] = blockIdx.x;
    table[blockIdx.x][threadIdx.x] += threadIdx.x;
}

__global__ void pitched(float* matrix, size_t pitch) {
    float* row = (float*)((char*)matrix + blockIdx.x * pitch);
    if (threadIdx.x < 100 || gridIndex() == n - 1) {
        row[threadIdx.x] = 1; // pitched: error padding-access
    }
}

void printChecksum(const float* values, int count) {
    double checksum = 0;
    for (int i = 0; i < count; ++i) {
        checksum += values[i] * (i % 97 + 1.0);
    }
    printf("%.9g %.17g\n", values[0], checksum);
}

void runRows() {
    static float* table[blocks];
    for (float*& row : table) {
        cudaMalloc(&row, threads * sizeof(float));
    }
    float** deviceTable;
    cudaMalloc(&deviceTable, sizeof table);
    cudaMemcpy(deviceTable, table, sizeof table, cudaMemcpyHostToDevice);
    rows<<<blocks, threads>>>(deviceTable);
    float row[threads];
    cudaMemcpy(row, table[last], sizeof row, cudaMemcpyDeviceToHost);
    printChecksum(row, threads);
}

void runManaged(bool readsResult) {
    float *in, *out;
    cudaMallocManaged(&in, (n + 1) * sizeof(float));
    cudaMallocManaged(&out, (n + 1) * sizeof(float));
    for (int i = 0; i <= n; ++i) {
        in[i] = out[i] = i;
    }
    mirror<<<blocks, threads>>>(in, out);
    in[n] = out[n] + in[n - 1];
    if (readsResult) {
        printf("%g\n", out[n - 1]); // managedResult: error missing-sync
    } else {
        in[n - 1] = 0; // managedInput: error missing-sync
    }
}

int main(int, char** words) {
    const auto is = [&](const char* name) { return strcmp(words[1], name) == 0; };
    static float values[n];
    for (int i = 0; i < n; ++i) {
        values[i] = i % 1000;
    }
    float *in, *out;
    cudaMalloc(&in, sizeof values);
    cudaMalloc(&out, sizeof values);
    cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
    cudaMemcpy(out, values, sizeof values, cudaMemcpyHostToDevice);
#define CASE(kernel)                                                                               \
    if (is(#kernel)) {                                                                             \
        kernel<<<blocks, threads, threads * sizeof(int)>>>(in, out);                               \
    }
    CASE(mirror)
    CASE(whichWorker)
    CASE(overrun)
    CASE(sharedRace)
    CASE(sharedUnwritten)
    CASE(lateBlocksRace)
    CASE(raceWithFirstBlock)
    CASE(writesItsInput)
    CASE(divergent)
    CASE(faultBeforeLoop)
    CASE(overflow)
    CASE(prints)
    CASE(atomicSum)
    CASE(inPlaceTree)
    CASE(bytes)
    CASE(sharedHistogram)
    if (is("rows")) {
        runRows();
    }
    if (is("pitched")) {
        float* matrix;
        size_t pitch;
        cudaMallocPitch(&matrix, &pitch, 100 * sizeof(float), blocks);
        pitched<<<blocks, threads>>>(matrix, pitch);
    }
    if (is("managedResult") || is("managedInput")) {
        runManaged(is("managedResult"));
    }
    cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
    printChecksum(values, n);
    cudaDeviceReset();
    return 0;
}

// Limits, attributes and occupancy. Where GPUs differ, only relations between answers are printed.
#include <cstdio>

__global__ void lastByte(int* out, int bytes) {
    extern __shared__ char scratch[];
    scratch[bytes - 1] = 42;
    __syncthreads();
    *out = scratch[bytes - 1];
}

void showLimit(const char* name, cudaLimit limit, size_t wanted) {
    size_t value = 0;
    cudaDeviceSetLimit(limit, wanted);
    cudaDeviceGetLimit(&value, limit);
    printf("%s %zu\n", name, value);
}

bool agrees(cudaDeviceAttr attribute, size_t property) {
    int value = -1;
    cudaDeviceGetAttribute(&value, attribute, 0);
    return value == (int)property;
}

void showPointer(const char* name, const void* pointer) {
    cudaPointerAttributes a;
    cudaPointerGetAttributes(&a, pointer);
    printf("%s: type %d, device %d\n", name, (int)a.type, a.device);
}

int main() {
    showLimit("stack", cudaLimitStackSize, 2048);
    showLimit("printf", cudaLimitPrintfFifoSize, 16 << 20);
    showLimit("heap", cudaLimitMallocHeapSize, 32 << 20);

    cudaDeviceProp p;
    int chosen = -1;
    cudaGetDeviceProperties(&p, 0);
    cudaChooseDevice(&chosen, &p);
    printf("device %d: %d %d %d %d %d %d %d %d\n", chosen,
           agrees(cudaDevAttrMaxGridDimX, p.maxGridSize[0]),
           agrees(cudaDevAttrMultiProcessorCount, p.multiProcessorCount),
           agrees(cudaDevAttrL2CacheSize, p.l2CacheSize),
           agrees(cudaDevAttrComputeCapabilityMajor, p.major),
           agrees(cudaDevAttrManagedMemory, p.managedMemory),
           agrees(cudaDevAttrMaxRegistersPerBlock, p.regsPerBlock),
           agrees(cudaDevAttrMaxSharedMemoryPerBlockOptin, p.sharedMemPerBlockOptin),
           agrees(cudaDevAttrMaxBlocksPerMultiprocessor, p.maxBlocksPerMultiProcessor));

    // In turn, the threads, the number of blocks and the shared memory are what runs out.
    const size_t shared = 40 << 10;
    int byThreads, byBlocks, byShared, grid, threads;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&byThreads, lastByte, 256, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&byBlocks, lastByte, 32, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&byShared, lastByte, 32, shared);
    printf("occupancy %d %d %d\n", byThreads * 256 == p.maxThreadsPerMultiProcessor,
           byBlocks == p.maxBlocksPerMultiProcessor,
           byShared == int(p.sharedMemPerMultiprocessor / (shared + p.reservedSharedMemPerBlock)));
    cudaOccupancyMaxPotentialBlockSize(&grid, &threads, lastByte);
    printf("best %d", grid * threads == p.multiProcessorCount * p.maxThreadsPerMultiProcessor);
    cudaOccupancyMaxPotentialBlockSize(&grid, &threads, lastByte, 0, 32);
    printf(", %d %d\n", threads, grid == p.multiProcessorCount * p.maxBlocksPerMultiProcessor);

    int plain = 0, *device, *pinned, *managed;
    cudaMalloc(&device, sizeof(int));
    cudaMallocHost(&pinned, sizeof(int));
    cudaMallocManaged(&managed, sizeof(int));
    showPointer("plain", &plain);
    showPointer("pinned", pinned);
    showPointer("device", device);
    showPointer("managed", managed);

    // A launch may have more than 48 KiB of shared memory only after asking for it.
    const int bytes = 60 << 10;
    cudaFuncSetAttribute(lastByte, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    lastByte<<<1, 1, bytes>>>(managed, bytes);
    cudaDeviceSynchronize();
    printf("%d\n", *managed);
    cudaFree(device);
    cudaFreeHost(pinned);
    cudaFree(managed);
    return 0;
}

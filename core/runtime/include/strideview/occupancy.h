// The calls that say how many blocks of a kernel fit on a multiprocessor, and which size is best.
#pragma once

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel, int threads,
                                                          size_t sharedBytes) {
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, threads,
                                                           sharedBytes);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, Kernel kernel,
                                                                   int threads, size_t sharedBytes,
                                                                   unsigned) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, sharedBytes);
}

/// Finds the largest block among those that keep the most threads on a multiprocessor.
template <class Bytes, class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* grid, int* block, Kernel kernel,
                                                           Bytes sharedBytesOf, int most = 0) {
    cudaFuncAttributes attributes;
    if (const cudaError_t status = cudaFuncGetAttributes(&attributes, (const void*)kernel)) {
        return status;
    }
    int threads =
        most > 0 && most < attributes.maxThreadsPerBlock ? most : attributes.maxThreadsPerBlock;
    int bestBlocks = 0, bestThreads = 0, multiprocessors = 0;
    for (; threads > 0; threads = (threads - 1) / 32 * 32) {
        int blocks = 0;
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads,
                                                      sharedBytesOf(threads));
        if (blocks * threads > bestBlocks * bestThreads) {
            bestBlocks = blocks;
            bestThreads = threads;
        }
    }
    cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
    *grid = bestBlocks * multiprocessors;
    *block = bestThreads;
    return cudaSuccess;
}
template <class Bytes, class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int* grid, int* block,
                                                                    Kernel kernel,
                                                                    Bytes sharedBytesOf,
                                                                    int most = 0, unsigned = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(grid, block, kernel, sharedBytesOf, most);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid, int* block, Kernel kernel,
                                               size_t sharedBytes = 0, int most = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
        grid, block, kernel, [sharedBytes](int) { return sharedBytes; }, most);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* grid, int* block, Kernel kernel,
                                                        size_t sharedBytes = 0, int most = 0,
                                                        unsigned = 0) {
    return cudaOccupancyMaxPotentialBlockSize(grid, block, kernel, sharedBytes, most);
}

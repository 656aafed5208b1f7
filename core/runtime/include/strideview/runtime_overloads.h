// The runtime's C++ overloads, the names that CUDA 13 has removed, and the calls that are only
// hints about performance and change no result.
#pragma once

#include <initializer_list>

template <class T>
cudaError_t cudaMalloc(T** pointer, size_t bytes) {
    return ::cudaMalloc((void**)pointer, bytes);
}
template <class T>
cudaError_t cudaMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
    return ::cudaMallocPitch((void**)pointer, pitch, width, height);
}
template <class T>
cudaError_t cudaMallocManaged(T** pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
    return ::cudaMallocManaged((void**)pointer, bytes, flags);
}
template <class T>
cudaError_t cudaMallocAsync(T** pointer, size_t bytes, cudaStream_t stream) {
    return ::cudaMallocAsync((void**)pointer, bytes, stream);
}
template <class T>
cudaError_t cudaHostAlloc(T** pointer, size_t bytes, unsigned flags) {
    return ::cudaHostAlloc((void**)pointer, bytes, flags);
}
template <class T>
cudaError_t cudaMallocHost(T** pointer, size_t bytes, unsigned flags = 0) {
    return ::cudaHostAlloc((void**)pointer, bytes, flags);
}
template <class T>
cudaError_t cudaHostGetDevicePointer(T** pointer, void* host, unsigned flags) {
    return ::cudaHostGetDevicePointer((void**)pointer, host, flags);
}

template <class T>
cudaError_t cudaGetSymbolAddress(void** address, const T& symbol) {
    return ::cudaGetSymbolAddress(address, (const void*)&symbol);
}
template <class T>
cudaError_t cudaGetSymbolSize(size_t* bytes, const T& symbol) {
    return ::cudaGetSymbolSize(bytes, (const void*)&symbol);
}
template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return ::cudaMemcpyToSymbol((const void*)&symbol, from, bytes, offset, kind);
}
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr) {
    return ::cudaMemcpyToSymbolAsync((const void*)&symbol, from, bytes, offset, kind, stream);
}
template <class T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return ::cudaMemcpyFromSymbol(to, (const void*)&symbol, bytes, offset, kind);
}
template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = nullptr) {
    return ::cudaMemcpyFromSymbolAsync(to, (const void*)&symbol, bytes, offset, kind, stream);
}
template <class T>
cudaError_t cudaFuncSetAttribute(T* kernel, cudaFuncAttribute attribute, int value) {
    return ::cudaFuncSetAttribute((const void*)kernel, attribute, value);
}

inline cudaError_t cudaStreamCreate(cudaStream_t* stream) {
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}
inline cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int) {
    return cudaStreamCreateWithFlags(stream, flags);
}
inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags = cudaEventDefault) {
    return cudaEventCreateWithFlags(event, flags);
}

__SV_BOTH cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
    return {width, height, depth};
}
__SV_BOTH cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
    return {x, y, z};
}
__SV_BOTH cudaPitchedPtr make_cudaPitchedPtr(void* pointer, size_t pitch, size_t xsize,
                                             size_t ysize) {
    return {pointer, pitch, xsize, ysize};
}

inline cudaError_t cudaThreadSynchronize() {
    return cudaDeviceSynchronize();
}
inline cudaError_t cudaThreadExit() {
    return cudaDeviceReset();
}

// A hint does nothing here, but like any other call it returns the error of a kernel that has
// failed.
inline cudaError_t __sv_hint() {
    return cudaSetDevice(0);
}
inline cudaError_t cudaMemPrefetchAsync(const void*, size_t, int, cudaStream_t = nullptr) {
    return __sv_hint();
}
inline cudaError_t cudaMemPrefetchAsync(const void*, size_t, cudaMemLocation, unsigned,
                                        cudaStream_t = nullptr) {
    return __sv_hint();
}
inline cudaError_t cudaMemAdvise(const void*, size_t, cudaMemoryAdvise, int) {
    return __sv_hint();
}
inline cudaError_t cudaMemAdvise(const void*, size_t, cudaMemoryAdvise, cudaMemLocation) {
    return __sv_hint();
}
inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void*, size_t = 0,
                                            unsigned = cudaMemAttachSingle) {
    return __sv_hint();
}
inline cudaError_t cudaSetDeviceFlags(unsigned) {
    return __sv_hint();
}
inline cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) {
    return __sv_hint();
}
inline cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) {
    return __sv_hint();
}
template <class T>
cudaError_t cudaFuncSetCacheConfig(T*, cudaFuncCache) {
    return __sv_hint();
}
inline cudaError_t cudaProfilerStart() {
    return __sv_hint();
}
inline cudaError_t cudaProfilerStop() {
    return __sv_hint();
}

inline cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp*) {
    return cudaGetDevice(device);
}
inline cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    for (int* priority : {least, greatest}) {
        if (priority != nullptr) {
            *priority = 0;
        }
    }
    return __sv_hint();
}

// How many such blocks fit on one of an H100's multiprocessors. The kernel's registers and its
// static shared memory are not taken into account.
inline int __sv_resident_blocks(int threads, size_t dynamicSharedBytes) {
    const int warps = (threads + 31) / 32;
    const int byThreads = warps <= 2 ? 32 : 64 / warps;
    // Each block also takes 1 KiB for the system, and is given shared memory in units of 128 bytes.
    const size_t byShared = 233472 / ((dynamicSharedBytes + 127) / 128 * 128 + 1024);
    return byShared < (size_t)byThreads ? (int)byShared : byThreads;
}
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel, int threads,
                                                          size_t dynamicSharedBytes) {
    *blocks = __sv_resident_blocks(threads, dynamicSharedBytes);
    return __sv_hint();
}
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, Kernel,
                                               size_t dynamicSharedBytes = 0, int mostThreads = 0) {
    *threads = mostThreads > 0 && mostThreads < 1024 ? mostThreads : 1024;
    const cudaError_t status = cudaDeviceGetAttribute(blocks, cudaDevAttrMultiProcessorCount, 0);
    *blocks *= __sv_resident_blocks(*threads, dynamicSharedBytes);
    return status;
}

// The runtime's C++ overloads, the names that CUDA 13 has removed, and the calls that are only
// hints about performance and change no result.
#pragma once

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
template <class T>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, T* kernel) {
    return ::cudaFuncGetAttributes(attributes, (const void*)kernel);
}

inline cudaError_t cudaStreamCreate(cudaStream_t* stream) {
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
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

__SV_HOST cudaError_t cudaThreadSynchronize() {
    __sv_removed("cudaThreadSynchronize");
    return cudaDeviceSynchronize();
}
__SV_HOST cudaError_t cudaThreadExit() {
    __sv_removed("cudaThreadExit");
    return cudaDeviceReset();
}
inline cudaMemLocation __sv_location(int device) {
    return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice,
            device};
}
__SV_HOST cudaError_t cudaMemPrefetchAsync(const void* start, size_t bytes, int device,
                                           cudaStream_t stream = nullptr) {
    __sv_removed("cudaMemPrefetchAsync with a device's number");
    return cudaMemPrefetchAsync(start, bytes, __sv_location(device), 0, stream);
}
__SV_HOST cudaError_t cudaMemAdvise(const void* start, size_t bytes, cudaMemoryAdvise advice,
                                    int device) {
    __sv_removed("cudaMemAdvise with a device's number");
    return cudaMemAdvise(start, bytes, advice, __sv_location(device));
}

// A hint does nothing here, but like any other call it returns the error of a kernel that has
// failed.
inline cudaError_t __sv_hint() {
    return cudaSetDevice(0);
}
inline cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) {
    return __sv_hint();
}
inline cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
    *banks = cudaSharedMemBankSizeFourByte;
    return __sv_hint();
}
template <class T>
cudaError_t cudaFuncSetCacheConfig(T*, cudaFuncCache) {
    return __sv_hint();
}
template <class T>
cudaError_t cudaFuncSetSharedMemConfig(T*, cudaSharedMemConfig) {
    return __sv_hint();
}
inline cudaError_t cudaCtxResetPersistingL2Cache() {
    return __sv_hint();
}
inline cudaError_t cudaProfilerStart() {
    return __sv_hint();
}
inline cudaError_t cudaProfilerStop() {
    return __sv_hint();
}

// There is one device, and its number is 0.
inline cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp*) {
    return cudaGetDevice(device);
}
inline cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags) {
    return device == 0 && flags == cudaInitDeviceFlagsAreValid ? cudaSetDeviceFlags(deviceFlags)
                                                               : cudaSetDevice(device);
}
inline cudaError_t cudaSetValidDevices(int* devices, int count) {
    return cudaSetDevice(count == 0 ? 0 : devices[0] | devices[count - 1]);
}
inline cudaError_t cudaStreamGetDevice(cudaStream_t, int* device) {
    return cudaGetDevice(device);
}
inline cudaError_t cudaMemcpyPeer(void* to, int toDevice, const void* from, int fromDevice,
                                  size_t bytes) {
    return toDevice != 0 || fromDevice != 0 ? cudaSetDevice(toDevice | fromDevice)
                                            : cudaMemcpy(to, from, bytes, cudaMemcpyDefault);
}
inline cudaError_t cudaMemcpyPeerAsync(void* to, int toDevice, const void* from, int fromDevice,
                                       size_t bytes, cudaStream_t stream = nullptr) {
    return toDevice != 0 || fromDevice != 0
               ? cudaSetDevice(toDevice | fromDevice)
               : cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream);
}

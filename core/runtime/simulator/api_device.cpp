// The runtime's error calls and its queries about the device. The simulated device answers as an
// H100 does.

#include "core/device/rules/allocations.h"
#include "core/runtime/check/call_rules.h"
#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/simulator/machine.h"

#include <cstring>

namespace strideview::runtime {
namespace {

/// The value of each cudaLimit. They can be set and read back, but only the heap's limits anything.
std::array<std::size_t, 3> limits{1024, std::size_t{8} << 20, std::size_t{8} << 20};

StatusText textOf(cudaError_t error) {
    switch (error) {
    case cudaErrorInitializationError:
        return {"cudaErrorInitializationError", "initialization error"};
    case cudaErrorCudartUnloading:
        return {"cudaErrorCudartUnloading", "driver shutting down"};
    case cudaErrorInvalidHostPointer:
        return {"cudaErrorInvalidHostPointer", "invalid host pointer"};
    case cudaErrorInsufficientDriver:
        return {"cudaErrorInsufficientDriver",
                "CUDA driver version is insufficient for CUDA runtime version"};
    case cudaErrorInvalidDeviceFunction:
        return {"cudaErrorInvalidDeviceFunction", "invalid device function"};
    case cudaErrorNoDevice:
        return {"cudaErrorNoDevice", "no CUDA-capable device is detected"};
    case cudaErrorNoKernelImageForDevice:
        return {"cudaErrorNoKernelImageForDevice",
                "no kernel image is available for execution on the device"};
    case cudaErrorNotReady:
        return {"cudaErrorNotReady", "device not ready"};
    case cudaErrorLaunchOutOfResources:
        return {"cudaErrorLaunchOutOfResources", "too many resources requested for launch"};
    case cudaErrorLaunchTimeout:
        return {"cudaErrorLaunchTimeout", "the launch timed out and was terminated"};
    case cudaErrorAssert:
        return {"cudaErrorAssert", "device-side assert triggered"};
    case cudaErrorHostMemoryAlreadyRegistered:
        return {"cudaErrorHostMemoryAlreadyRegistered",
                "part or all of the requested memory range is already mapped"};
    case cudaErrorHostMemoryNotRegistered:
        return {"cudaErrorHostMemoryNotRegistered",
                "pointer does not correspond to a registered memory region"};
    case cudaErrorUnknown:
        return {"cudaErrorUnknown", "unknown error"};
    default:
        return strideview::textOf(static_cast<Status>(error));
    }
}

cudaDeviceProp properties() {
    cudaDeviceProp p{};
    std::strcpy(p.name, "Simulated GPU");
    // Only a quarter of the memory limit is reported. Programs size their arrays by this number,
    // and their host copies and the checks' own data count against the same limit.
    p.totalGlobalMem = machine().session.setup.memoryBytes / 4;
    p.sharedMemPerBlock = defaultSharedBytes;
    p.sharedMemPerBlockOptin = mostSharedBytes;
    p.reservedSharedMemPerBlock = 1024;
    p.sharedMemPerMultiprocessor = mostSharedBytes + p.reservedSharedMemPerBlock;
    p.memPitch = 0x7fff'ffff;
    p.totalConstMem = 65536;
    p.textureAlignment = p.surfaceAlignment = deviceAlignment;
    p.texturePitchAlignment = 32;
    p.regsPerBlock = p.regsPerMultiprocessor = 65536;
    p.warpSize = 32;
    p.maxThreadsPerBlock = p.maxThreadsDim[0] = p.maxThreadsDim[1] = mostBlockThreads;
    p.maxThreadsDim[2] = 64;
    p.maxGridSize[0] = 0x7fff'ffff;
    p.maxGridSize[1] = p.maxGridSize[2] = 65535;
    p.maxTexture1D = p.maxTexture2D[0] = maxImageColumns;
    p.maxTexture2D[1] = maxImageRows;
    p.maxTexture3D[0] = p.maxTexture3D[1] = p.maxTexture3D[2] = 16384;
    p.maxTexture1DLayered[0] = p.maxTexture2DLayered[0] = p.maxTexture2DLayered[1] = maxArraySide;
    p.maxTexture1DLayered[1] = p.maxTexture2DLayered[2] = maxArrayLayers;
    p.major = 9;
    p.multiProcessorCount = 132;
    p.maxThreadsPerMultiProcessor = 2048;
    p.maxBlocksPerMultiProcessor = 32;
    p.clockRate = 1'980'000;
    p.memoryClockRate = 2'619'000;
    p.memoryBusWidth = 5120;
    p.l2CacheSize = 50 << 20;
    p.asyncEngineCount = 3;
    p.deviceOverlap = p.canMapHostMemory = p.concurrentKernels = p.unifiedAddressing =
        p.managedMemory = p.concurrentManagedAccess = p.streamPrioritiesSupported =
            p.globalL1CacheSupported = p.localL1CacheSupported = 1;
    return p;
}

std::optional<std::int64_t> attributeOf(cudaDeviceAttr attribute) {
    const cudaDeviceProp p = properties();
    const std::map<cudaDeviceAttr, std::int64_t> values{
        {cudaDevAttrMaxThreadsPerBlock, p.maxThreadsPerBlock},
        {cudaDevAttrMaxBlockDimX, p.maxThreadsDim[0]},
        {cudaDevAttrMaxBlockDimY, p.maxThreadsDim[1]},
        {cudaDevAttrMaxBlockDimZ, p.maxThreadsDim[2]},
        {cudaDevAttrMaxGridDimX, p.maxGridSize[0]},
        {cudaDevAttrMaxGridDimY, p.maxGridSize[1]},
        {cudaDevAttrMaxGridDimZ, p.maxGridSize[2]},
        {cudaDevAttrMaxSharedMemoryPerBlock, p.sharedMemPerBlock},
        {cudaDevAttrTotalConstantMemory, p.totalConstMem},
        {cudaDevAttrWarpSize, p.warpSize},
        {cudaDevAttrMaxPitch, p.memPitch},
        {cudaDevAttrMaxRegistersPerBlock, p.regsPerBlock},
        {cudaDevAttrClockRate, p.clockRate},
        {cudaDevAttrTextureAlignment, p.textureAlignment},
        {cudaDevAttrGpuOverlap, p.deviceOverlap},
        {cudaDevAttrMultiProcessorCount, p.multiProcessorCount},
        {cudaDevAttrKernelExecTimeout, p.kernelExecTimeoutEnabled},
        {cudaDevAttrIntegrated, p.integrated},
        {cudaDevAttrCanMapHostMemory, p.canMapHostMemory},
        {cudaDevAttrComputeMode, p.computeMode},
        {cudaDevAttrConcurrentKernels, p.concurrentKernels},
        {cudaDevAttrEccEnabled, p.ECCEnabled},
        {cudaDevAttrMemoryClockRate, p.memoryClockRate},
        {cudaDevAttrGlobalMemoryBusWidth, p.memoryBusWidth},
        {cudaDevAttrL2CacheSize, p.l2CacheSize},
        {cudaDevAttrMaxThreadsPerMultiProcessor, p.maxThreadsPerMultiProcessor},
        {cudaDevAttrAsyncEngineCount, p.asyncEngineCount},
        {cudaDevAttrUnifiedAddressing, p.unifiedAddressing},
        {cudaDevAttrComputeCapabilityMajor, p.major},
        {cudaDevAttrComputeCapabilityMinor, p.minor},
        {cudaDevAttrMaxSharedMemoryPerMultiprocessor, p.sharedMemPerMultiprocessor},
        {cudaDevAttrMaxRegistersPerMultiprocessor, p.regsPerMultiprocessor},
        {cudaDevAttrManagedMemory, p.managedMemory},
        {cudaDevAttrPageableMemoryAccess, p.pageableMemoryAccess},
        {cudaDevAttrConcurrentManagedAccess, p.concurrentManagedAccess},
        {cudaDevAttrCooperativeLaunch, p.cooperativeLaunch},
        {cudaDevAttrMaxSharedMemoryPerBlockOptin, p.sharedMemPerBlockOptin},
        {cudaDevAttrMaxBlocksPerMultiprocessor, p.maxBlocksPerMultiProcessor}};
    return values.contains(attribute) ? std::optional(values.at(attribute)) : std::nullopt;
}

/// Ends a query by storing its result in the program's variable. The only device is number 0.
template <class T>
cudaError_t storeAnswer(T* answer, const T& value, int device = 0) {
    return machine().answer([&] {
        if (device != 0 || answer == nullptr) {
            return device != 0 ? cudaErrorInvalidDevice : cudaErrorInvalidValue;
        }
        *answer = value;
        machine().hostWrote(static_cast<void*>(answer), sizeof value);
        return cudaSuccess;
    });
}

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

cudaError_t cudaGetLastError() {
    const std::scoped_lock lock(machine().session.mutex);
    machine().session.findings.failedCalls().errorWasFetched();
    return std::exchange(machine().lastError, machine().fault);
}
cudaError_t cudaPeekAtLastError() {
    return machine().lastError;
}
const char* cudaGetErrorName(cudaError_t error) {
    return textOf(error).name.data();
}
const char* cudaGetErrorString(cudaError_t error) {
    return textOf(error).description.data();
}

cudaError_t cudaGetDeviceCount(int* count) {
    return storeAnswer(count, 1);
}
cudaError_t cudaGetDevice(int* device) {
    return storeAnswer(device, 0);
}
cudaError_t cudaSetDevice(int device) {
    return machine().answer(
        [device] { return device == 0 ? cudaSuccess : cudaErrorInvalidDevice; });
}
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* answer, int device) {
    return storeAnswer(answer, properties(), device);
}
cudaError_t cudaDriverGetVersion(int* version) {
    return storeAnswer(version, 13000);
}
cudaError_t cudaRuntimeGetVersion(int* version) {
    return storeAnswer(version, 13000);
}

cudaError_t cudaDeviceGetAttribute(int* answer, cudaDeviceAttr attribute, int device) {
    const std::optional<std::int64_t> value = attributeOf(attribute);
    return storeAnswer(value ? answer : nullptr, static_cast<int>(value.value_or(0)), device);
}

cudaError_t cudaDeviceGetLimit(std::size_t* answer, cudaLimit limit) {
    return storeAnswer(answer, limits.at(limit));
}
cudaError_t cudaDeviceSetLimit(cudaLimit limit, std::size_t value) {
    if (limit == cudaLimitMallocHeapSize) {
        // A GPU does not make its heap any smaller than this.
        machine().kernelHeapBytes = value = std::max(value, std::size_t{4} << 20);
    }
    return storeAnswer(&limits.at(limit), value);
}

cudaError_t cudaMemGetInfo(std::size_t* freeBytes, std::size_t* totalBytes) {
    const std::size_t total = properties().totalGlobalMem;
    std::size_t used = 0;
    for (const auto& [address, allocation] : machine().session.memory.allocations()) {
        used +=
            allocation->live && allocation->maker == Maker::Cuda && allocation->side != Side::Pinned
                ? rules::footprintBytes(allocation->bytes)
                : 0;
    }
    std::size_t unwanted = 0;
    storeAnswer(totalBytes != nullptr ? totalBytes : &unwanted, total);
    return storeAnswer(freeBytes != nullptr ? freeBytes : &unwanted, total - std::min(used, total));
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* answer, const void* pointer) {
    const TrackedAllocation* allocation = machine().session.memory.liveAt(addressOf(pointer));
    cudaPointerAttributes attributes{
        cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, const_cast<void*>(pointer), {}};
    if (allocation != nullptr && allocation->kernelMayTouch()) {
        attributes.type = allocation->side == Side::Device    ? cudaMemoryTypeDevice
                          : allocation->side == Side::Managed ? cudaMemoryTypeManaged
                                                              : cudaMemoryTypeHost;
        attributes.device = 0;
        attributes.devicePointer = attributes.hostPointer;
        attributes.hostPointer = allocation->hostMayTouch() ? attributes.hostPointer : nullptr;
    }
    return storeAnswer(answer, attributes);
}

cudaError_t cudaGetSymbolAddress(void** answer, const void* symbol) {
    const auto known = machine().symbols.find(symbol);
    return known != machine().symbols.end()
               ? storeAnswer(answer, std::bit_cast<void*>(known->second->address))
               : machine().answer([] { return cudaErrorInvalidSymbol; });
}

cudaError_t cudaGetSymbolSize(std::size_t* answer, const void* symbol) {
    const auto known = machine().symbols.find(symbol);
    return known != machine().symbols.end()
               ? storeAnswer(answer, known->second->bytes)
               : machine().answer([] { return cudaErrorInvalidSymbol; });
}

cudaError_t cudaHostGetDevicePointer(void** answer, void* host, unsigned /*flags*/) {
    const TrackedAllocation* allocation = machine().session.memory.liveAt(addressOf(host));
    return storeAnswer(allocation != nullptr &&
                               (allocation->side == Side::Pinned || allocation->registered)
                           ? answer
                           : nullptr,
                       host);
}
}

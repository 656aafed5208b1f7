#include "core/runtime/simulator/device_description.h"

#include "core/device/rules/allocations.h"
#include "core/runtime/check/call_rules.h"
#include "core/runtime/simulator/machine.h"

#include <cstring>

namespace strideview::runtime {
namespace {

template <class Property, class Value>
void describe(DeviceDescription& device, Property& property, cudaDeviceAttr attribute,
              Value value) {
    property = static_cast<Property>(value);
    device.attributes.at(attribute) = static_cast<int>(value);
}

void describeLimits(DeviceDescription& device) {
    cudaDeviceProp& p = device.properties;
    describe(device, p.sharedMemPerBlock, cudaDevAttrMaxSharedMemoryPerBlock, defaultSharedBytes);
    describe(device, p.sharedMemPerBlockOptin, cudaDevAttrMaxSharedMemoryPerBlockOptin,
             mostSharedBytes);
    describe(device, p.reservedSharedMemPerBlock, cudaDevAttrReservedSharedMemoryPerBlock, 1024);
    describe(device, p.sharedMemPerMultiprocessor, cudaDevAttrMaxSharedMemoryPerMultiprocessor,
             mostSharedBytes + 1024);
    describe(device, p.totalConstMem, cudaDevAttrTotalConstantMemory, 65536);
    describe(device, p.regsPerBlock, cudaDevAttrMaxRegistersPerBlock, 65536);
    describe(device, p.regsPerMultiprocessor, cudaDevAttrMaxRegistersPerMultiprocessor, 65536);
    describe(device, p.warpSize, cudaDevAttrWarpSize, 32);
    describe(device, p.maxThreadsPerBlock, cudaDevAttrMaxThreadsPerBlock, mostBlockThreads);
    describe(device, p.maxThreadsDim[0], cudaDevAttrMaxBlockDimX, mostBlockThreads);
    describe(device, p.maxThreadsDim[1], cudaDevAttrMaxBlockDimY, mostBlockThreads);
    describe(device, p.maxThreadsDim[2], cudaDevAttrMaxBlockDimZ, 64);
    describe(device, p.maxGridSize[0], cudaDevAttrMaxGridDimX, 0x7fff'ffff);
    describe(device, p.maxGridSize[1], cudaDevAttrMaxGridDimY, 65535);
    describe(device, p.maxGridSize[2], cudaDevAttrMaxGridDimZ, 65535);
    describe(device, p.major, cudaDevAttrComputeCapabilityMajor, 9);
    describe(device, p.multiProcessorCount, cudaDevAttrMultiProcessorCount, 132);
    describe(device, p.maxThreadsPerMultiProcessor, cudaDevAttrMaxThreadsPerMultiProcessor, 2048);
    describe(device, p.maxBlocksPerMultiProcessor, cudaDevAttrMaxBlocksPerMultiprocessor, 32);
    describe(device, p.clockRate, cudaDevAttrClockRate, 1'980'000);
    describe(device, p.singleToDoublePrecisionPerfRatio,
             cudaDevAttrSingleToDoublePrecisionPerfRatio, 2);
    describe(device, p.memPitch, cudaDevAttrMaxPitch, 0x7fff'ffff);
    describe(device, p.memoryClockRate, cudaDevAttrMemoryClockRate, 2'619'000);
    describe(device, p.memoryBusWidth, cudaDevAttrGlobalMemoryBusWidth, 5120);
    describe(device, p.l2CacheSize, cudaDevAttrL2CacheSize, 50 << 20);
    describe(device, p.persistingL2CacheMaxSize, cudaDevAttrMaxPersistingL2CacheSize, 32'768'000);
    describe(device, p.accessPolicyMaxWindowSize, cudaDevAttrMaxAccessPolicyWindowSize,
             134'217'728);
    describe(device, p.asyncEngineCount, cudaDevAttrAsyncEngineCount, 3);
    describe(device, p.deviceNumaId, cudaDevAttrNumaId, -1);
}

void describeTextures(DeviceDescription& device) {
    cudaDeviceProp& p = device.properties;
    describe(device, p.textureAlignment, cudaDevAttrTextureAlignment, deviceAlignment);
    describe(device, p.surfaceAlignment, cudaDevAttrSurfaceAlignment, deviceAlignment);
    describe(device, p.texturePitchAlignment, cudaDevAttrTexturePitchAlignment, 32);
    describe(device, p.maxTexture1D, cudaDevAttrMaxTexture1DWidth, maxImageColumns);
    describe(device, p.maxTexture1DLinear, cudaDevAttrMaxTexture1DLinearWidth, 1 << 28);
    describe(device, p.maxTexture1DMipmap, cudaDevAttrMaxTexture1DMipmappedWidth, 32768);
    describe(device, p.maxTexture2D[0], cudaDevAttrMaxTexture2DWidth, maxImageColumns);
    describe(device, p.maxTexture2D[1], cudaDevAttrMaxTexture2DHeight, maxImageRows);
    describe(device, p.maxTexture2DMipmap[0], cudaDevAttrMaxTexture2DMipmappedWidth, 32768);
    describe(device, p.maxTexture2DMipmap[1], cudaDevAttrMaxTexture2DMipmappedHeight, 32768);
    describe(device, p.maxTexture2DLinear[0], cudaDevAttrMaxTexture2DLinearWidth, 131072);
    describe(device, p.maxTexture2DLinear[1], cudaDevAttrMaxTexture2DLinearHeight, 65000);
    describe(device, p.maxTexture2DLinear[2], cudaDevAttrMaxTexture2DLinearPitch, 2'097'120);
    describe(device, p.maxTexture2DGather[0], cudaDevAttrMaxTexture2DGatherWidth, 32768);
    describe(device, p.maxTexture2DGather[1], cudaDevAttrMaxTexture2DGatherHeight, 32768);
    describe(device, p.maxTexture3D[0], cudaDevAttrMaxTexture3DWidth, 16384);
    describe(device, p.maxTexture3D[1], cudaDevAttrMaxTexture3DHeight, 16384);
    describe(device, p.maxTexture3D[2], cudaDevAttrMaxTexture3DDepth, 16384);
    describe(device, p.maxTexture3DAlt[0], cudaDevAttrMaxTexture3DWidthAlt, 8192);
    describe(device, p.maxTexture3DAlt[1], cudaDevAttrMaxTexture3DHeightAlt, 8192);
    describe(device, p.maxTexture3DAlt[2], cudaDevAttrMaxTexture3DDepthAlt, 32768);
    describe(device, p.maxTextureCubemap, cudaDevAttrMaxTextureCubemapWidth, 32768);
    describe(device, p.maxTexture1DLayered[0], cudaDevAttrMaxTexture1DLayeredWidth, maxArraySide);
    describe(device, p.maxTexture1DLayered[1], cudaDevAttrMaxTexture1DLayeredLayers,
             maxArrayLayers);
    describe(device, p.maxTexture2DLayered[0], cudaDevAttrMaxTexture2DLayeredWidth, maxArraySide);
    describe(device, p.maxTexture2DLayered[1], cudaDevAttrMaxTexture2DLayeredHeight, maxArraySide);
    describe(device, p.maxTexture2DLayered[2], cudaDevAttrMaxTexture2DLayeredLayers,
             maxArrayLayers);
    describe(device, p.maxTextureCubemapLayered[0], cudaDevAttrMaxTextureCubemapLayeredWidth,
             32768);
    describe(device, p.maxTextureCubemapLayered[1], cudaDevAttrMaxTextureCubemapLayeredLayers,
             2046);
    describe(device, p.maxSurface1D, cudaDevAttrMaxSurface1DWidth, 32768);
    describe(device, p.maxSurface2D[0], cudaDevAttrMaxSurface2DWidth, 131072);
    describe(device, p.maxSurface2D[1], cudaDevAttrMaxSurface2DHeight, 65536);
    describe(device, p.maxSurface3D[0], cudaDevAttrMaxSurface3DWidth, 16384);
    describe(device, p.maxSurface3D[1], cudaDevAttrMaxSurface3DHeight, 16384);
    describe(device, p.maxSurface3D[2], cudaDevAttrMaxSurface3DDepth, 16384);
    describe(device, p.maxSurface1DLayered[0], cudaDevAttrMaxSurface1DLayeredWidth, 32768);
    describe(device, p.maxSurface1DLayered[1], cudaDevAttrMaxSurface1DLayeredLayers, 2048);
    describe(device, p.maxSurface2DLayered[0], cudaDevAttrMaxSurface2DLayeredWidth, 32768);
    describe(device, p.maxSurface2DLayered[1], cudaDevAttrMaxSurface2DLayeredHeight, 32768);
    describe(device, p.maxSurface2DLayered[2], cudaDevAttrMaxSurface2DLayeredLayers, 2048);
    describe(device, p.maxSurfaceCubemap, cudaDevAttrMaxSurfaceCubemapWidth, 32768);
    describe(device, p.maxSurfaceCubemapLayered[0], cudaDevAttrMaxSurfaceCubemapLayeredWidth,
             32768);
    describe(device, p.maxSurfaceCubemapLayered[1], cudaDevAttrMaxSurfaceCubemapLayeredLayers,
             2046);
}

void describeFeatures(DeviceDescription& device) {
    cudaDeviceProp& p = device.properties;
    describe(device, p.deviceOverlap, cudaDevAttrGpuOverlap, 1);
    describe(device, p.canMapHostMemory, cudaDevAttrCanMapHostMemory, 1);
    describe(device, p.concurrentKernels, cudaDevAttrConcurrentKernels, 1);
    describe(device, p.unifiedAddressing, cudaDevAttrUnifiedAddressing, 1);
    describe(device, p.managedMemory, cudaDevAttrManagedMemory, 1);
    describe(device, p.concurrentManagedAccess, cudaDevAttrConcurrentManagedAccess, 1);
    describe(device, p.streamPrioritiesSupported, cudaDevAttrStreamPrioritiesSupported, 1);
    describe(device, p.globalL1CacheSupported, cudaDevAttrGlobalL1CacheSupported, 1);
    describe(device, p.localL1CacheSupported, cudaDevAttrLocalL1CacheSupported, 1);
    describe(device, p.computePreemptionSupported, cudaDevAttrComputePreemptionSupported, 1);
    describe(device, p.cooperativeLaunch, cudaDevAttrCooperativeLaunch, 1);
    describe(device, p.clusterLaunch, cudaDevAttrClusterLaunch, 1);
    describe(device, p.hostRegisterSupported, cudaDevAttrHostRegisterSupported, 1);
    describe(device, p.canUseHostPointerForRegisteredMem,
             cudaDevAttrCanUseHostPointerForRegisteredMem, 1);
    describe(device, p.memoryPoolsSupported, cudaDevAttrMemoryPoolsSupported, 1);
    describe(device, p.memoryPoolSupportedHandleTypes, cudaDevAttrMemoryPoolSupportedHandleTypes,
             9);
    describe(device, p.ECCEnabled, cudaDevAttrEccEnabled, 1);
    describe(device, p.hostRegisterReadOnlySupported, cudaDevAttrHostRegisterReadOnlySupported, 1);
    describe(device, p.sparseCudaArraySupported, cudaDevAttrSparseCudaArraySupported, 1);
    describe(device, p.deferredMappingCudaArraySupported,
             cudaDevAttrDeferredMappingCudaArraySupported, 1);
    describe(device, p.timelineSemaphoreInteropSupported,
             cudaDevAttrTimelineSemaphoreInteropSupported, 1);
    describe(device, p.ipcEventSupported, cudaDevAttrIpcEventSupport, 1);
    device.attributes[cudaDevAttrMemSyncDomainCount] = 4;
}

} // namespace

const DeviceDescription& describeDevice() {
    static const DeviceDescription described = [] {
        DeviceDescription device;
        std::strcpy(device.properties.name, "Simulated GPU");
        // Only a quarter of the memory limit is reported. Programs size their arrays by this
        // number, and their host copies and the checks' own data count against the same limit.
        device.properties.totalGlobalMem = machine().session.setup.memoryBytes / 4;
        describeLimits(device);
        describeTextures(device);
        describeFeatures(device);
        return device;
    }();
    return described;
}

} // namespace strideview::runtime

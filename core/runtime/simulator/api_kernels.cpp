// A kernel's attributes, and how many of its blocks fit on a multiprocessor.

#include "core/runtime/check/call_rules.h"
#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/simulator/device_description.h"
#include "core/runtime/simulator/machine.h"

namespace strideview::runtime {
namespace {

template <class Work>
cudaError_t withKernel(const void* stub, const Work& work) {
    return machine().answer([&] {
        const ProgramKernel* kernel = machine().kernelOf(stub);
        return kernel != nullptr ? work(*kernel) : cudaErrorInvalidResourceHandle;
    });
}

/// Registers are not taken into account.
std::size_t residentBlocks(std::size_t threads, std::size_t sharedBytes) {
    const cudaDeviceProp& device = describeDevice().properties;
    // A block is given whole warps, and shared memory in units of 128 bytes.
    return std::min({static_cast<std::size_t>(device.maxBlocksPerMultiProcessor),
                     static_cast<std::size_t>(device.maxThreadsPerMultiProcessor) /
                         roundUp(threads, std::size_t{32}),
                     device.sharedMemPerMultiprocessor / (roundUp(sharedBytes, std::size_t{128}) +
                                                          device.reservedSharedMemPerBlock)});
}

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

cudaError_t cudaFuncSetAttribute(const void* stub, cudaFuncAttribute attribute, int value) {
    return withKernel(stub, [&](const ProgramKernel& kernel) {
        KernelSettings& settings = machine().kernelSettings[stub];
        if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout &&
            value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared) {
            settings.carveout = value;
            return cudaSuccess;
        }
        const auto bytes = static_cast<std::size_t>(value);
        if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && value >= 0 &&
            bytes + kernel.sharedBytes <= mostSharedBytes) {
            settings.dynamicSharedBytes = bytes;
            return cudaSuccess;
        }
        return cudaErrorInvalidValue;
    });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* answer, const void* stub) {
    return withKernel(stub, [&](const ProgramKernel& kernel) {
        cudaFuncAttributes attributes{};
        attributes.sharedSizeBytes = kernel.sharedBytes;
        attributes.maxThreadsPerBlock = static_cast<int>(
            kernel.mostThreads - 1 < mostBlockThreads ? kernel.mostThreads : mostBlockThreads);
        // This is the most that leaves room for all of a multiprocessor's threads.
        attributes.numRegs = 32;
        attributes.ptxVersion = attributes.binaryVersion = 90;
        attributes.maxDynamicSharedSizeBytes = static_cast<int>(machine().sharedLimitOf(stub));
        attributes.preferredShmemCarveout = machine().kernelSettings[stub].carveout;
        return storeAnswer(answer, attributes);
    });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* stub,
                                                          int threads, std::size_t sharedBytes) {
    return withKernel(stub, [&](const ProgramKernel& kernel) {
        if (threads <= 0) {
            return cudaErrorInvalidValue;
        }
        const auto size = static_cast<std::size_t>(threads);
        const bool fits = size <= mostBlockThreads && sharedBytes <= machine().sharedLimitOf(stub);
        return storeAnswer(
            blocks,
            fits ? static_cast<int>(residentBlocks(size, kernel.sharedBytes + sharedBytes)) : 0);
    });
}
}

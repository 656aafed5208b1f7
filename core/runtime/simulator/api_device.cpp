// The runtime's queries about the device, and its settings. The simulated device answers as an H100
// does.

#include "core/device/rules/allocations.h"
#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/simulator/device_description.h"
#include "core/runtime/simulator/machine.h"

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

cudaError_t cudaGetDeviceCount(int* count) {
    if (count != nullptr && machine().fault == cudaErrorDevicesUnavailable) {
        *count = 1;
        return cudaSuccess;
    }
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
    return storeAnswer(answer, describeDevice().properties, device);
}
cudaError_t cudaDriverGetVersion(int* version) {
    return storeAnswer(version, 13000);
}
cudaError_t cudaRuntimeGetVersion(int* version) {
    return storeAnswer(version, 13000);
}

cudaError_t cudaDeviceGetAttribute(int* answer, cudaDeviceAttr attribute, int device) {
    const std::span<const int> values = describeDevice().attributes;
    const auto index = static_cast<std::size_t>(attribute);
    const bool known = index != 0 && index < values.size();
    return storeAnswer(known ? answer : nullptr, known ? values[index] : 0, device);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    int unwanted = 0;
    storeAnswer(least != nullptr ? least : &unwanted, 0);
    return storeAnswer(greatest != nullptr ? greatest : &unwanted, greatestStreamPriority);
}

cudaError_t cudaDeviceCanAccessPeer(int* answer, int device, int peer) {
    return storeAnswer(answer, 0, device | peer);
}
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned /*flags*/) {
    return machine().answer(
        [peer] { return peer == 0 ? cudaErrorPeerAccessUnsupported : cudaErrorInvalidDevice; });
}
cudaError_t cudaDeviceDisablePeerAccess(int peer) {
    return machine().answer(
        [peer] { return peer == 0 ? cudaErrorPeerAccessNotEnabled : cudaErrorInvalidDevice; });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
    return storeAnswer(flags, machine().settings.deviceFlags | cudaDeviceMapHost);
}
cudaError_t cudaSetDeviceFlags(unsigned flags) {
    return machine().answer([flags] {
        if (flags > cudaDeviceMask || std::popcount(flags & cudaDeviceScheduleMask) > 1) {
            return cudaErrorInvalidValue;
        }
        machine().settings.deviceFlags = flags;
        return cudaSuccess;
    });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
    return storeAnswer(preference, machine().settings.cachePreference);
}
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
    return storeAnswer(&machine().settings.cachePreference, preference);
}

cudaError_t cudaDeviceGetLimit(std::size_t* answer, cudaLimit limit) {
    const DeviceSettings& settings = machine().settings;
    return isSupported(limit) ? storeAnswer(answer, settings.limits.at(limit))
                              : machine().answer([] { return cudaErrorUnsupportedLimit; });
}
cudaError_t cudaDeviceSetLimit(cudaLimit limit, std::size_t value) {
    return machine().answer([&] { return machine().settings.setLimit(limit, value); });
}

cudaError_t cudaMemGetInfo(std::size_t* freeBytes, std::size_t* totalBytes) {
    const std::size_t total = describeDevice().properties.totalGlobalMem;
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

cudaError_t cudaHostGetDevicePointer(void** answer, void* host, unsigned flags) {
    const TrackedAllocation* allocation = machine().session.memory.liveAt(addressOf(host));
    const bool mapped =
        allocation != nullptr && (allocation->side == Side::Pinned || allocation->registered);
    return storeAnswer(mapped && flags == 0 ? answer : nullptr, host);
}
}

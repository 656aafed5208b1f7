// Allocations and frees. The recorder, which calls these, keeps the allocations.

#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/simulator/machine.h"

namespace strideview::runtime {
namespace {

cudaError_t allocate(Side side, void** slot, std::size_t bytes) {
    return machine().answer([&] {
        if (slot == nullptr) {
            return cudaErrorInvalidValue;
        }
        *slot = std::bit_cast<void*>(bytes != 0 ? machine().allocate(side, bytes) : 0);
        return *slot != nullptr || bytes == 0 ? cudaSuccess : cudaErrorMemoryAllocation;
    });
}

cudaError_t release(void* pointer, bool pinned, bool waits) {
    return machine().answer([&] {
        if (pointer == nullptr) {
            return cudaSuccess;
        }
        const TrackedAllocation* allocation = machine().session.memory.liveAt(addressOf(pointer));
        if (allocation == nullptr || allocation->address != addressOf(pointer) ||
            allocation->maker != Maker::Cuda || (allocation->side == Side::Pinned) != pinned) {
            return cudaErrorInvalidValue;
        }
        const cudaError_t status = waits ? machine().waitForAll() : cudaSuccess;
        if (status == cudaSuccess) {
            machine().release(*allocation);
        }
        return status;
    });
}

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

cudaError_t cudaMalloc(void** slot, std::size_t bytes) {
    return allocate(Side::Device, slot, bytes);
}
cudaError_t cudaMallocAsync(void** slot, std::size_t bytes, cudaStream_t /*stream*/) {
    return allocate(Side::Device, slot, bytes);
}
cudaError_t cudaMallocManaged(void** slot, std::size_t bytes, unsigned /*flags*/) {
    return allocate(Side::Managed, slot, bytes);
}
cudaError_t cudaMallocHost(void** slot, std::size_t bytes) {
    return allocate(Side::Pinned, slot, bytes);
}
cudaError_t cudaHostAlloc(void** slot, std::size_t bytes, unsigned /*flags*/) {
    return allocate(Side::Pinned, slot, bytes);
}

cudaError_t cudaMallocPitch(void** slot, std::size_t* pitch, std::size_t widthBytes,
                            std::size_t rows) {
    if (pitch == nullptr) {
        return allocate(Side::Device, nullptr, 0);
    }
    *pitch = rows == 0 ? 0 : roundUp(widthBytes, deviceAlignment);
    machine().hostWrote(pitch, sizeof *pitch);
    return allocate(Side::Device, slot, saturatingMultiply(*pitch, rows));
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pitched, cudaExtent extent) {
    if (pitched == nullptr) {
        return allocate(Side::Device, nullptr, 0);
    }
    pitched->xsize = extent.width;
    pitched->ysize = extent.height;
    return cudaMallocPitch(&pitched->ptr, &pitched->pitch, extent.width,
                           saturatingMultiply(extent.height, extent.depth));
}

cudaError_t cudaFree(void* pointer) {
    return release(pointer, false, true);
}
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t /*stream*/) {
    return release(pointer, false, false);
}
cudaError_t cudaFreeHost(void* pointer) {
    return release(pointer, true, true);
}

cudaError_t cudaHostRegister(void* pointer, std::size_t bytes, unsigned /*flags*/) {
    return machine().answer([&] {
        const TrackedAllocation* allocation = machine().session.memory.holding(addressOf(pointer));
        if (bytes == 0 ||
            (allocation != nullptr ? !allocation->live || allocation->side != Side::Host
                                   : !isMapped(addressOf(pointer)))) {
            return cudaErrorInvalidValue;
        }
        return allocation != nullptr && allocation->registered &&
                       allocation->address == addressOf(pointer)
                   ? cudaErrorHostMemoryAlreadyRegistered
                   : cudaSuccess;
    });
}

cudaError_t cudaHostUnregister(void* pointer) {
    return machine().answer([&] {
        const TrackedAllocation* allocation = machine().session.memory.liveAt(addressOf(pointer));
        return allocation != nullptr && allocation->side == Side::Host &&
                       (allocation->registered || allocation->address != addressOf(pointer))
                   ? machine().waitForAll()
                   : cudaErrorHostMemoryNotRegistered;
    });
}

cudaError_t cudaDeviceReset() {
    machine().waitForAll();
    machine().fault = machine().comingFault = machine().lastError = cudaSuccess;
    for (const auto& [address, allocation] : machine().session.memory.allocations()) {
        if (allocation->live &&
            (allocation->maker == Maker::Cuda || allocation->maker == Maker::Kernel)) {
            machine().release(*allocation);
        }
    }
    return cudaSuccess;
}
}

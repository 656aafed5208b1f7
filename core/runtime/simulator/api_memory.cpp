// Allocations and frees on the simulated device, by the rules in core/device/rules. The recorder
// calls these functions, and it is the recorder that adds each allocation to the MemoryMap.

#include "core/device/rules/allocations.h"
#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/simulator/graphs.h"
#include "core/runtime/simulator/machine.h"

namespace strideview::runtime {
namespace {

/// Returns the function from which the rules get new memory of this sort.
auto memoryOf(Side side) {
    return [side](std::size_t bytes) { return machine().allocate(side, bytes); };
}

cudaError_t allocate(Side side, void** slot, std::size_t bytes, bool inStream = false) {
    return machine().answer([&] {
        const cudaError_t refused = inStream ? cudaSuccess : refuseDuringCapture("An allocation");
        return refused != cudaSuccess
                   ? refused
                   : static_cast<cudaError_t>(rules::allocate(slot, bytes, memoryOf(side)));
    });
}

/// `pinned` is set for cudaFreeHost. Every free but the async one `waits` for the device first,
/// unless the memory is from cudaMallocAsync.
cudaError_t release(void* pointer, bool pinned, bool waits) {
    return machine().answer([&] {
        const TrackedAllocation* allocation = machine().session.memory.liveAt(addressOf(pointer));
        const bool own = allocation != nullptr && allocation->address == addressOf(pointer) &&
                         allocation->maker == Maker::Cuda && !allocation->cudaArray &&
                         (allocation->side == Side::Pinned) == pinned;
        auto status = static_cast<cudaError_t>(rules::checkFree(pointer, own));
        if (own && waits && !machine().streamAllocations.contains(allocation->address)) {
            status = refuseDuringCapture("A free");
            status = status != cudaSuccess ? status : machine().waitForAll();
        }
        if (own && status == cudaSuccess) {
            machine().release(*allocation);
        }
        return status;
    });
}

bool overlapsRegistered(Address start, std::size_t bytes) {
    const std::map<Address, std::size_t>& ranges = machine().settings.registered;
    const auto after = ranges.lower_bound(saturatingAdd(start, bytes));
    return after != ranges.begin() && std::prev(after)->first + std::prev(after)->second > start;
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
    const cudaError_t status = allocate(Side::Device, slot, bytes, true);
    if (status == cudaSuccess) {
        machine().streamAllocations.insert(addressOf(*slot));
    }
    return status;
}
cudaError_t cudaMallocManaged(void** slot, std::size_t bytes, unsigned flags) {
    return flags == cudaMemAttachGlobal || flags == cudaMemAttachHost
               ? allocate(Side::Managed, slot, bytes)
               : machine().answer([] { return cudaErrorInvalidValue; });
}
cudaError_t cudaMallocHost(void** slot, std::size_t bytes) {
    return allocate(Side::Pinned, slot, bytes);
}
cudaError_t cudaHostAlloc(void** slot, std::size_t bytes, unsigned flags) {
    return flags <= (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined)
               ? allocate(Side::Pinned, slot, bytes)
               : machine().answer([] { return cudaErrorInvalidValue; });
}

cudaError_t cudaMallocPitch(void** slot, std::size_t* pitch, std::size_t widthBytes,
                            std::size_t rows) {
    return machine().answer([&] {
        const Status status =
            rules::allocatePitched(slot, pitch, widthBytes, rows, memoryOf(Side::Device));
        machine().hostWrote(pitch, sizeof *pitch);
        return static_cast<cudaError_t>(status);
    });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pitched, cudaExtent extent) {
    return machine().answer([&] {
        const Status status = rules::allocate3D(
            pitched, {extent.width, extent.height, extent.depth}, memoryOf(Side::Device));
        machine().hostWrote(pitched, sizeof *pitched);
        return static_cast<cudaError_t>(status);
    });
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

cudaError_t cudaHostRegister(void* pointer, std::size_t bytes, unsigned flags) {
    return machine().answer([&] {
        const TrackedAllocation* allocation = machine().session.memory.holding(addressOf(pointer));
        if (bytes == 0 || flags >= 2 * cudaHostRegisterReadOnly ||
            (allocation != nullptr ? !allocation->live || allocation->side != Side::Host
                                   : !isMapped(addressOf(pointer)))) {
            return cudaErrorInvalidValue;
        }
        if (overlapsRegistered(addressOf(pointer), bytes)) {
            return cudaErrorHostMemoryAlreadyRegistered;
        }
        machine().settings.registered[addressOf(pointer)] = bytes;
        return cudaSuccess;
    });
}

cudaError_t cudaHostUnregister(void* pointer) {
    return machine().answer([&] {
        if (machine().settings.registered.erase(addressOf(pointer)) != 0) {
            return machine().waitForAll();
        }
        const TrackedAllocation* allocation = machine().session.memory.liveAt(addressOf(pointer));
        return pointer == nullptr || overlapsRegistered(addressOf(pointer), 1) ||
                       (allocation != nullptr && allocation->side != Side::Host)
                   ? cudaErrorInvalidValue
                   : cudaErrorHostMemoryNotRegistered;
    });
}

cudaError_t cudaDeviceReset() {
    machine().reset();
    return cudaSuccess;
}
}

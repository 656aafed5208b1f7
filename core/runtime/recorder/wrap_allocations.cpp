// The wrappers round CUDA's allocations and frees. Each passes the call on, checks it, updates the
// MemoryMap and records a step.

#include "core/base/text.h"
#include "core/runtime/check/call_rules.h"
#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/recorder/call.h"
#include "core/runtime/recorder/endings.h"
#include "core/runtime/recorder/suspect_results.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

struct AllocationRequest {
    std::string_view function;
    Side side = Side::Device;
    /// The pointer in which the call stores the new address.
    void** slot = nullptr;
    Extent extent{};
    /// For a pitched allocation, the variable in which the call stores the pitch.
    const std::size_t* pitch = nullptr;
    bool sliced = false;
};

/// Checks that the host may write to the slot, since the runtime stores the new address there with
/// an ordinary host write. A slot in device memory crashes the program.
void checkSlot(const AllocationRequest& request) {
    Session& session = Session::current();
    const std::scoped_lock lock(session.mutex);
    const Address slot = addressOf(static_cast<void*>(request.slot));
    TrackedAllocation* allocation = session.memory.near(slot);
    const MemoryAccess access{std::string(request.function) + ", which runs on the host,",
                              false,
                              true,
                              slot,
                              sizeof(Address),
                              allocation};
    if (allocation != nullptr && allocation->symbol != nullptr) {
        reportHostAccess(FindingKind::HostTouchesDevice, {}, access,
                         [&] { return hostTouchesDevice(access); });
    } else if (allocation != nullptr ? !allocation->hostMayTouch() || !allocation->live
                                     : slot != 0 && !isMapped(slot)) {
        crashOnAccess(access);
    } else if (allocation != nullptr && !allocation->holds(slot, sizeof(Address))) {
        reportHostAccess(FindingKind::OutOfBounds, {}, access, [&] { return outOfBounds(access); });
    }
}

TrackedAllocation& addAllocation(Call& call, const AllocationRequest& request) {
    Session& session = call.session();
    const Extent& extent = request.extent;
    TrackedAllocation allocation{.address = addressOf(*request.slot),
                                 .bytes = extent.widthBytes,
                                 .side = request.side,
                                 .maker = Maker::Cuda,
                                 .watched = session.backend->watchesAccesses()};
    if (request.pitch != nullptr) {
        allocation.rows.pitchBytes = *request.pitch;
        allocation.rows.widthBytes = extent.widthBytes;
        allocation.rows.perSlice = request.sliced ? extent.rows : 0;
        allocation.bytes = allocation.rows.pitchBytes * extent.rows * extent.slices;
    }
    allocation.storage = request.side == Side::Device
                             ? session.backend->storageOf(allocation.address, allocation.bytes)
                             : static_cast<std::byte*>(*request.slot);
    if (allocation.watched || allocation.storage == nullptr) {
        allocation.shadow = ShadowBytes(allocation.bytes);
    }
    allocation.padBytes = HostHeap::leastGapBytes;
    return session.memory.add(std::move(allocation));
}

void noteLackOfMemory(Call& call, const AllocationRequest& request) {
    const Extent& extent = request.extent;
    const std::size_t bytes =
        saturatingMultiply(saturatingMultiply(extent.widthBytes, extent.rows), extent.slices);
    noteOnce(fmt::format("{} on {} asked for {}, and failed for lack of memory", request.function,
                         lineText(call.place()), byteSize(bytes)));
    Session& session = call.session();
    session.findings.failedCalls().add(
        FailedAllocation{{std::string(request.function), "cudaErrorMemoryAllocation", call.place(),
                          session.callText.uncheckedCallAt(call.place(), request.function).empty()},
                         bytes,
                         addressOf(static_cast<void*>(request.slot))});
}

template <class Real>
cudaError_t allocate(const AllocationRequest& request, const Real& real) {
    checkSlot(request);
    Call call(CallKind::Allocate, request.function);
    Session& session = call.session();
    const Address slot = addressOf(static_cast<void*>(request.slot));
    const cudaError_t status = real();
    TrackedAllocation* allocation =
        status == cudaSuccess && *request.slot != nullptr ? &addAllocation(call, request) : nullptr;
    call.look({allocation}, slot);
    if (allocation != nullptr) {
        call.noteMade(*allocation);
        session.steps.showNew(*allocation);
        if (!allocation->watched) {
            allocation->record.hash =
                session.steps.contents().hashOf(*allocation, *session.backend);
        }
    }
    if (TrackedAllocation* table = session.memory.liveAt(slot);
        table != nullptr && table->holds(slot, sizeof(Address))) {
        const std::size_t bytes =
            std::min(request.sliced ? sizeof(cudaPitchedPtr) : sizeof(Address),
                     table->address + table->bytes - slot);
        table->setShadow(slot - table->address, bytes, written);
        session.memory.noteWrite(*table, slot - table->address, bytes);
    }
    call.argument("", allocation != nullptr && !allocation->name.empty() &&
                              session.scope.allocationAt(slot) != nullptr
                          ? "&" + allocation->name
                          : call.pointerText(slot));
    call.argument(request.pitch != nullptr ? "width" : "", byteSize(request.extent.widthBytes));
    if (request.pitch != nullptr) {
        call.argument("rows", grouped(request.extent.rows));
    }
    if (request.sliced) {
        call.argument("slices", grouped(request.extent.slices));
    }
    if (status == cudaErrorMemoryAllocation) {
        noteLackOfMemory(call, request);
    } else if (status == cudaSuccess) {
        session.findings.failedCalls().allocated(slot);
    }
    if (slot == 0 && !session.faulted) {
        call.report(nowhereToStore(request.function));
    }
    return call.finish(status);
}

template <class Real>
cudaError_t release(std::string_view function, Freer freer, void* pointer, const Real& real) {
    Call call(CallKind::Free, function);
    Session& session = call.session();
    const Address address = addressOf(pointer);
    call.catchUp();
    call.argument("", call.pointerText(address));
    TrackedAllocation* allocation =
        pointer != nullptr ? session.scope.allocationAt(address) : nullptr;
    // The allocation is retired only after the real call, because the simulator looks it up to
    // answer. Its contents were recorded above, because they cannot be read after the call.
    const cudaError_t status = real();
    // Once a copy's destructor has been blamed, the owner's own comes to the same memory too.
    const bool explained =
        allocation != nullptr
            ? allocation->blame.byError && allocation->destruction.of > Destruction::Of::Object
            : session.findings.anyError();
    if (status == cudaErrorInvalidValue && !explained) {
        if (std::optional<Report> report = checkFree(freer, address, allocation)) {
            if (const auto destructor = call.stack().destructor();
                destructor && allocation != nullptr && !allocation->live &&
                allocation->destruction.of == Destruction::Of::Nothing) {
                report =
                    freedBeforeDestructor(std::move(*report), *allocation, destructor->className);
            }
            call.report(std::move(*report));
        }
        if (allocation != nullptr) {
            // The failed free has been reported, so the allocation is not reported as a leak too.
            allocation->blame.byCall = true;
        }
    }
    // A static destructor may come after the real runtime has shut down and freed everything.
    if ((status == cudaSuccess || status == cudaErrorCudartUnloading) && allocation != nullptr &&
        allocation->live && allocation->address == address) {
        call.noteDestructor(*allocation);
        resultsEnd(session, *allocation);
        session.steps.showFreed(*allocation, true);
        session.memory.retire(*allocation, call.place());
    }
    if (function != "cudaFreeAsync" && pointer != nullptr) {
        session.backend->hostWaited();
    }
    return call.finish(status);
}

void unregister(MemoryMap& memory, TrackedAllocation& allocation) {
    allocation.registered = allocation.openToKernel = false;
    if (allocation.kind == Storage::Allocated && allocation.maker == Maker::Variable) {
        memory.remove(allocation);
    }
}

} // namespace
} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

cudaError_t __wrap_cudaMalloc(void** slot, std::size_t bytes) {
    return allocate({"cudaMalloc", Side::Device, slot, {bytes}},
                    [&] { return cudaMalloc(slot, bytes); });
}

cudaError_t __wrap_cudaMallocAsync(void** slot, std::size_t bytes, cudaStream_t stream) {
    // On a real GPU such memory does not exist until the graph runs, so it cannot be read.
    if (DeviceBackend& backend = *Session::current().backend;
        !backend.watchesAccesses() && backend.captures(stream)) {
        return cudaMallocAsync(slot, bytes, stream);
    }
    return allocate({"cudaMallocAsync", Side::Device, slot, {bytes}},
                    [&] { return cudaMallocAsync(slot, bytes, stream); });
}

cudaError_t __wrap_cudaMallocPitch(void** slot, std::size_t* pitch, std::size_t widthBytes,
                                   std::size_t rows) {
    return allocate({"cudaMallocPitch", Side::Device, slot, {widthBytes, rows}, pitch},
                    [&] { return cudaMallocPitch(slot, pitch, widthBytes, rows); });
}

cudaError_t __wrap_cudaMalloc3D(cudaPitchedPtr* pitched, cudaExtent extent) {
    return allocate({"cudaMalloc3D",
                     Side::Device,
                     pitched != nullptr ? &pitched->ptr : nullptr,
                     {extent.width, extent.height, extent.depth},
                     pitched != nullptr ? &pitched->pitch : nullptr,
                     true},
                    [&] { return cudaMalloc3D(pitched, extent); });
}

cudaError_t __wrap_cudaMallocManaged(void** slot, std::size_t bytes, unsigned flags) {
    return allocate({"cudaMallocManaged", Side::Managed, slot, {bytes}},
                    [&] { return cudaMallocManaged(slot, bytes, flags); });
}

cudaError_t __wrap_cudaMallocHost(void** slot, std::size_t bytes) {
    return allocate({"cudaMallocHost", Side::Pinned, slot, {bytes}},
                    [&] { return cudaMallocHost(slot, bytes); });
}

// The C++ template form of cudaMallocHost calls cudaHostAlloc without flags, so such a call is
// recorded under the name that the user most likely wrote.
cudaError_t __wrap_cudaHostAlloc(void** slot, std::size_t bytes, unsigned flags) {
    return allocate({flags == 0 ? "cudaMallocHost" : "cudaHostAlloc", Side::Pinned, slot, {bytes}},
                    [&] { return cudaHostAlloc(slot, bytes, flags); });
}

cudaError_t __wrap_cudaFree(void* pointer) {
    return release("cudaFree", Freer::CudaFree, pointer, [&] { return cudaFree(pointer); });
}

cudaError_t __wrap_cudaFreeAsync(void* pointer, cudaStream_t stream) {
    // A graph's own memory is allocated once, as it is captured, and serves all of its launches.
    Session& session = Session::current();
    if (const std::scoped_lock lock(session.mutex); session.backend->captures(stream)) {
        if (TrackedAllocation* allocation = session.memory.liveAt(addressOf(pointer))) {
            allocation->blame.freedByGraph = true;
        }
        return session.backend->watchesAccesses()
                   ? session.backend->capture(stream, [](cudaStream_t) { return cudaSuccess; })
                   : cudaFreeAsync(pointer, stream);
    }
    return release("cudaFreeAsync", Freer::CudaFree, pointer,
                   [&] { return cudaFreeAsync(pointer, stream); });
}

cudaError_t __wrap_cudaFreeHost(void* pointer) {
    return release("cudaFreeHost", Freer::CudaFreeHost, pointer,
                   [&] { return cudaFreeHost(pointer); });
}

cudaError_t __wrap_cudaHostRegister(void* pointer, std::size_t bytes, unsigned flags) {
    Call call(CallKind::Other, "cudaHostRegister");
    call.catchUp();
    call.argument("", call.pointerText(addressOf(pointer)));
    call.argument("", byteSize(bytes));
    const cudaError_t status = cudaHostRegister(pointer, bytes, flags);
    if (status == cudaSuccess) {
        MemoryMap& memory = call.session().memory;
        TrackedAllocation* allocation = memory.liveAt(addressOf(pointer));
        allocation = allocation != nullptr
                         ? allocation
                         : &memory.add({.address = addressOf(pointer),
                                        .bytes = bytes,
                                        .storage = static_cast<std::byte*>(pointer)});
        allocation->registered = allocation->openToKernel = true;
        call.step().note =
            "The host memory is pinned, so that kernels and async copies can reach it.";
    }
    return call.finish(status);
}

cudaError_t __wrap_cudaHostUnregister(void* pointer) {
    Call call(CallKind::Other, "cudaHostUnregister");
    call.catchUp();
    call.argument("", call.pointerText(addressOf(pointer)));
    const cudaError_t status = cudaHostUnregister(pointer);
    MemoryMap& memory = call.session().memory;
    if (TrackedAllocation* allocation = memory.liveAt(addressOf(pointer));
        allocation != nullptr && status == cudaSuccess) {
        unregister(memory, *allocation);
        call.step().note = "The memory is ordinary host memory again.";
    }
    return call.finish(status);
}

cudaError_t __wrap_cudaDeviceReset() {
    Call call(CallKind::Other, "cudaDeviceReset");
    Session& session = call.session();
    call.catchUp();
    const cudaError_t status = cudaDeviceReset();
    session.backend->hostWaited();
    std::vector<TrackedAllocation*> allocated;
    std::vector<TrackedAllocation*> registered;
    for (const auto& [address, allocation] : session.memory.allocations()) {
        if (allocation->registered) {
            registered.push_back(allocation);
        }
        if (allocation->live &&
            (allocation->maker == Maker::Cuda || allocation->maker == Maker::Kernel)) {
            allocated.push_back(allocation);
        }
    }
    for (TrackedAllocation* allocation : allocated) {
        resultsEnd(session, *allocation);
        session.steps.showFreed(*allocation, true);
        session.memory.retire(*allocation, call.place());
    }
    for (TrackedAllocation* allocation : registered) {
        unregister(session.memory, *allocation);
    }
    call.step().note = session.faulted
                           ? "All that CUDA had allocated is freed, but after a kernel has failed, "
                             "only a new process can use the device."
                           : "The device starts afresh, and all that CUDA had allocated is freed.";
    return call.finish(status);
}
}

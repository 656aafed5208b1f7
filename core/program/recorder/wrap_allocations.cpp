// CUDA's allocations and frees.

#include "core/base/text.h"
#include "core/check/call_rules.h"
#include "core/program/include/strideview/runtime_api.h"
#include "core/program/recorder/call.h"
#include "core/program/recorder/endings.h"

#include <fmt/core.h>

namespace strideview {
namespace {

struct Request {
    std::string_view function;
    Side side = Side::Device;
    /// Where the address is stored.
    void** slot = nullptr;
    Extent extent{};
    /// Where the pitch is stored, for a pitched allocation.
    const std::size_t* pitch = nullptr;
    bool sliced = false;
};

/// The runtime stores the address with an ordinary write on the host.
void checkSlot(const Request& request) {
    Session& session = Session::current();
    const std::scoped_lock lock(session.mutex);
    const Address slot = addressOf(static_cast<void*>(request.slot));
    MemoryBlock* block = session.memory.near(slot);
    const Touch touch{std::string(request.function) + ", which runs on the host,",
                      false,
                      true,
                      slot,
                      sizeof(Address),
                      block};
    if (block != nullptr && block->symbol != nullptr) {
        reportHostAccess(FindingKind::HostTouchesDevice, {}, touch,
                         [&] { return hostTouchesDevice(touch); });
    } else if (block != nullptr ? !block->hostMayTouch() || !block->live
                                : slot != 0 && !isMapped(slot)) {
        crashOnAccess(touch);
    } else if (block != nullptr && !block->holds(slot, sizeof(Address))) {
        reportHostAccess(FindingKind::OutOfBounds, {}, touch, [&] { return outOfBounds(touch); });
    }
}

MemoryBlock& addBlock(Call& call, const Request& request) {
    Session& session = call.session();
    const Extent& extent = request.extent;
    MemoryBlock block{.address = addressOf(*request.slot),
                      .bytes = extent.widthBytes,
                      .side = request.side,
                      .maker = Maker::Cuda,
                      .watched = session.route->watchesAccesses(),
                      .madeAt = call.place()};
    if (request.pitch != nullptr) {
        block.pitchBytes = *request.pitch;
        block.widthBytes = extent.widthBytes;
        block.rowsPerSlice = request.sliced ? extent.rows : 0;
        block.bytes = block.pitchBytes * extent.rows * extent.slices;
    }
    block.storage = request.side == Side::Device
                        ? session.route->storageOf(block.address, block.bytes)
                        : static_cast<std::byte*>(*request.slot);
    if (block.watched || block.storage == nullptr) {
        block.marks = allocateShadow(block.bytes);
    }
    block.padBytes = HostHeap::leastGapBytes;
    return session.memory.add(std::move(block));
}

template <class Real>
cudaError_t allocate(const Request& request, const Real& real) {
    checkSlot(request);
    Call call(CallKind::Allocate, request.function);
    Session& session = call.session();
    const Address slot = addressOf(static_cast<void*>(request.slot));
    const cudaError_t status = real();
    MemoryBlock* block =
        status == cudaSuccess && *request.slot != nullptr ? &addBlock(call, request) : nullptr;
    call.look({block}, slot);
    if (block != nullptr) {
        session.steps.showNew(*block);
        if (!block->watched) {
            block->record.hash = session.steps.contents().hashOf(*block, *session.route);
        }
    }
    if (MemoryBlock* table = session.memory.liveAt(slot);
        table != nullptr && table->holds(slot, sizeof(Address))) {
        const std::size_t bytes =
            std::min(request.sliced ? sizeof(cudaPitchedPtr) : sizeof(Address),
                     table->address + table->bytes - slot);
        table->setMarks(slot - table->address, bytes, written);
        session.memory.noteWrite(*table, slot - table->address, bytes);
    }
    call.argument("",
                  block != nullptr && !block->name.empty() && session.scope.blockAt(slot) != nullptr
                      ? "&" + block->name
                      : call.pointerText(slot));
    call.argument(request.pitch != nullptr ? "width" : "", byteSize(request.extent.widthBytes));
    if (request.pitch != nullptr) {
        call.argument("rows", grouped(request.extent.rows));
    }
    if (request.sliced) {
        call.argument("slices", grouped(request.extent.slices));
    }
    if (status == cudaErrorMemoryAllocation) {
        noteOnce(fmt::format(
            "{} on {} asked for {}, and failed for lack of memory", request.function,
            lineText(call.place()),
            byteSize(saturatingMultiply(request.extent.widthBytes, request.extent.rows))));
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
    MemoryBlock* block = pointer != nullptr ? session.scope.blockAt(address) : nullptr;
    // The simulator needs the block until it has answered, and nothing may read it after that.
    const cudaError_t status = real();
    if (status == cudaErrorInvalidValue && (block != nullptr || !session.findings.anyError())) {
        if (std::optional<Report> report = checkFree(freer, address, block)) {
            call.report(std::move(*report));
        }
        if (block != nullptr) {
            block->blamedAtCall = true; // no leak as well
        }
    }
    // A static destructor may come after the real runtime has shut down and freed everything.
    if ((status == cudaSuccess || status == cudaErrorCudartUnloading) && block != nullptr &&
        block->live && block->address == address) {
        session.steps.showFreed(*block, true);
        session.memory.retire(*block, call.place());
    }
    if (function != "cudaFreeAsync" && pointer != nullptr) {
        session.route->hostWaited();
    }
    return call.finish(status);
}

} // namespace
} // namespace strideview

using namespace strideview;

extern "C" {

cudaError_t __wrap_cudaMalloc(void** slot, std::size_t bytes) {
    return allocate({"cudaMalloc", Side::Device, slot, {bytes}},
                    [&] { return cudaMalloc(slot, bytes); });
}

cudaError_t __wrap_cudaMallocAsync(void** slot, std::size_t bytes, cudaStream_t stream) {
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

// The typed form of cudaMallocHost comes here, with no flags.
cudaError_t __wrap_cudaHostAlloc(void** slot, std::size_t bytes, unsigned flags) {
    return allocate({flags == 0 ? "cudaMallocHost" : "cudaHostAlloc", Side::Pinned, slot, {bytes}},
                    [&] { return cudaHostAlloc(slot, bytes, flags); });
}

cudaError_t __wrap_cudaFree(void* pointer) {
    return release("cudaFree", Freer::CudaFree, pointer, [&] { return cudaFree(pointer); });
}

cudaError_t __wrap_cudaFreeAsync(void* pointer, cudaStream_t stream) {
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
        MemoryBlock* block = memory.liveAt(addressOf(pointer));
        block = block != nullptr ? block
                                 : &memory.add({.address = addressOf(pointer),
                                                .bytes = bytes,
                                                .storage = static_cast<std::byte*>(pointer)});
        block->registered = block->openToKernel = true;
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
    if (MemoryBlock* block = memory.liveAt(addressOf(pointer));
        block != nullptr && status == cudaSuccess) {
        block->registered = block->openToKernel = false;
        if (block->kind == Storage::Allocated && block->maker == Maker::Variable) {
            memory.remove(*block);
        }
        call.step().note = "The memory is ordinary host memory again.";
    }
    return call.finish(status);
}

cudaError_t __wrap_cudaDeviceReset() {
    Call call(CallKind::Other, "cudaDeviceReset");
    Session& session = call.session();
    call.catchUp();
    const cudaError_t status = cudaDeviceReset();
    session.route->hostWaited();
    session.faulted = false;
    std::vector<MemoryBlock*> allocated;
    for (const auto& [address, block] : session.memory.blocks()) {
        if (block->live && (block->maker == Maker::Cuda || block->maker == Maker::Kernel)) {
            allocated.push_back(block);
        }
    }
    for (MemoryBlock* block : allocated) {
        session.steps.showFreed(*block, true);
        session.memory.retire(*block, call.place());
    }
    call.step().note = "The device starts afresh, and all that CUDA had allocated is freed.";
    return call.finish(status);
}
}

// Copies and memsets on the simulated device. The rules in core/device/rules say which of them are
// refused and move the bytes. This file adds streams, device variables and waits.

#include "core/runtime/simulator/api_copies.h"
#include "core/runtime/check/copy.h"
#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/simulator/graphs.h"
#include "core/runtime/simulator/machine.h"
#include "core/runtime/textures/array_copies.h"

namespace strideview::runtime {
namespace {

CopyEnd endOf(Address address, std::size_t pitchBytes, std::size_t rows = 1) {
    TrackedAllocation* allocation = machine().session.scope.allocationAt(address);
    return {address, pitchBytes, rows, allocation, allocation != nullptr || isMapped(address)};
}

CopyEnd endOf(const cudaPitchedPtr& pitched, cudaPos start = {}) {
    return endOf(addressOf(pitched.ptr) + (start.z * pitched.ysize + start.y) * pitched.pitch +
                     start.x,
                 pitched.pitch, pitched.ysize);
}

/// Whether the call returns only once its work is done. A copy into pageable memory, or from host
/// memory to host memory, does so even in its async form. A memset of device memory never does, and
/// nor does a copy within it.
bool isSynchronous(const Copy& copy, bool asyncForm) {
    const auto sideOf = [](const CopyEnd& end) {
        return end.allocation != nullptr ? end.allocation->side : Side::Host;
    };
    const auto onHost = [&](const CopyEnd& end) {
        return sideOf(end) == Side::Host || sideOf(end) == Side::Pinned;
    };
    const TrackedAllocation* target = copy.to.allocation;
    if (target == nullptr || !target->kernelMayTouch() ||
        (copy.from && onHost(*copy.from) && onHost(copy.to))) {
        return true;
    }
    return !asyncForm &&
           (target->hostMayTouch() || (copy.from && sideOf(*copy.from) != Side::Device));
}

/// Remembers the pinned and managed bytes that the host must leave alone until it has waited for
/// this work.
void addPendingAccesses(const Copy& copy, StreamOrder::Work work) {
    for (const CopyEnd* end : copy.ends()) {
        if (end->inside() && end->allocation->hostMayTouch() && end->allocation->kernelMayTouch()) {
            const Span span = end->span(copy.extent);
            Call& call = *machine().session.openCall;
            machine().pending.add(*end->allocation,
                                  {work,
                                   call.step().function,
                                   call.place(),
                                   {noBlock, end->address - end->allocation->address,
                                    span.widthBytes, span.rows, 1, span.pitchBytes},
                                   end == &copy.to});
        }
    }
}

/// Carries out a copy, or a memset with the byte `filler`. Only the async forms have a `handle`.
cudaError_t perform(const Copy& copy, std::optional<cudaStream_t> handle, int filler = 0) {
    return machine().answer([&] {
        const std::optional<StreamOrder::Stream> stream =
            machine().streamOf(handle.value_or(nullptr));
        if (!stream) {
            return cudaErrorInvalidResourceHandle;
        }
        if (const cudaError_t refused = refuseBesideCapture(handle.value_or(nullptr));
            refused != cudaSuccess) {
            return refused;
        }
        if (!copy.takesArrays && std::ranges::any_of(copy.ends(), [](const CopyEnd* end) {
                return end->allocation != nullptr && end->allocation->cudaArray;
            })) {
            return cudaErrorInvalidValue;
        }
        const rules::Operand to = copy.to.operand();
        auto status = static_cast<cudaError_t>(
            copy.from ? rules::checkCopy(to, copy.from->operand(), copy.extent, copy.kind)
                      : rules::checkMemset(to, copy.extent));
        if (status != cudaSuccess || rules::isEmpty(copy.extent)) {
            return status;
        }
        if (std::ranges::any_of(copy.ends(), [](const CopyEnd* end) {
                return end->allocation != nullptr && end->allocation->maker == Maker::Kernel;
            })) {
            noteOnce("a copy or a memset has failed, because the host's calls cannot reach memory "
                     "that malloc or new has given a kernel; copy it in a kernel instead");
            return cudaErrorInvalidValue;
        }
        const bool synchronous = isSynchronous(copy, handle.has_value());
        status = synchronous ? machine().waitFor(*stream) : cudaSuccess;
        if (status != cudaSuccess) {
            return status;
        }
        const StreamOrder::Work work = machine().streams.enqueue(*stream);
        if (Call* call = machine().session.openCall) {
            machine().clashes.copies(*call, copy, work, synchronous);
        }
        if (copy.from) {
            rules::copyRows(to, copy.from->operand(), copy.extent);
        } else {
            rules::fillRows(to, filler, copy.extent);
        }
        if (!synchronous) {
            addPendingAccesses(copy, work);
        }
        return cudaSuccess;
    });
}

cudaError_t copy(CopyEnd to, CopyEnd from, Extent extent, cudaMemcpyKind kind,
                 std::optional<cudaStream_t> stream = {}) {
    return perform({"", to, from, extent, copyKindOf(kind)}, stream);
}

cudaError_t copy3D(const cudaMemcpy3DParms* p, std::optional<cudaStream_t> stream) {
    if (p != nullptr && (p->srcArray != nullptr || p->dstArray != nullptr)) {
        return copyArray3D(*p, stream);
    }
    return p == nullptr
               ? machine().answer([] { return cudaErrorInvalidValue; })
               : copy(endOf(p->dstPtr, p->dstPos), endOf(p->srcPtr, p->srcPos),
                      {p->extent.width, p->extent.height, p->extent.depth}, p->kind, stream);
}

cudaError_t copySymbol(const void* symbol, const void* other, bool toSymbol, std::size_t bytes,
                       std::size_t offset, cudaMemcpyKind kind,
                       std::optional<cudaStream_t> stream) {
    const auto known = machine().symbols.find(symbol);
    if (known == machine().symbols.end()) {
        return machine().answer([] { return cudaErrorInvalidSymbol; });
    }
    if (rules::saysHost(copyKindOf(kind),
                        toSymbol ? rules::Role::Destination : rules::Role::Source)) {
        return machine().answer([] { return cudaErrorInvalidMemcpyDirection; });
    }
    const CopyEnd variable{known->second->address + offset, bytes, 1, known->second};
    const CopyEnd plain = endOf(addressOf(other), bytes);
    return copy(toSymbol ? variable : plain, toSymbol ? plain : variable, {bytes}, kind, stream);
}

cudaError_t fill(CopyEnd to, int byte, Extent extent, std::optional<cudaStream_t> stream = {}) {
    return perform({"", to, {}, extent}, stream, byte);
}

} // namespace

CopyEnd copyEndAt(Address address, std::size_t pitchBytes, std::size_t rows) {
    return endOf(address, pitchBytes, rows);
}

cudaError_t performCopy(const Copy& copy, std::optional<cudaStream_t> stream) {
    return perform(copy, stream);
}

} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    return copy(endOf(addressOf(to), bytes), endOf(addressOf(from), bytes), {bytes}, kind);
}
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return copy(endOf(addressOf(to), bytes), endOf(addressOf(from), bytes), {bytes}, kind, stream);
}
cudaError_t cudaMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                         size_t rows, cudaMemcpyKind kind) {
    return copy(endOf(addressOf(to), pitchOfCopy(toPitch, width, rows), rows),
                endOf(addressOf(from), pitchOfCopy(fromPitch, width, rows), rows), {width, rows},
                kind);
}
cudaError_t cudaMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch,
                              size_t width, size_t rows, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy(endOf(addressOf(to), pitchOfCopy(toPitch, width, rows), rows),
                endOf(addressOf(from), pitchOfCopy(fromPitch, width, rows), rows), {width, rows},
                kind, stream);
}
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* parameters) {
    return copy3D(parameters, std::nullopt);
}
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* parameters, cudaStream_t stream) {
    return copy3D(parameters, stream);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
    return copySymbol(symbol, from, true, bytes, offset, kind, std::nullopt);
}
cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
    return copySymbol(symbol, from, true, bytes, offset, kind, stream);
}
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
    return copySymbol(symbol, to, false, bytes, offset, kind, std::nullopt);
}
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
    return copySymbol(symbol, to, false, bytes, offset, kind, stream);
}

cudaError_t cudaMemset(void* to, int byte, size_t bytes) {
    return fill(endOf(addressOf(to), bytes), byte, {bytes});
}
cudaError_t cudaMemsetAsync(void* to, int byte, size_t bytes, cudaStream_t stream) {
    return fill(endOf(addressOf(to), bytes), byte, {bytes}, stream);
}
cudaError_t cudaMemset2D(void* to, size_t pitch, int byte, size_t width, size_t rows) {
    return fill(endOf(addressOf(to), pitchOfMemset(pitch, width, rows), rows), byte, {width, rows});
}
cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int byte, size_t width, size_t rows,
                              cudaStream_t stream) {
    return fill(endOf(addressOf(to), pitchOfMemset(pitch, width, rows), rows), byte, {width, rows},
                stream);
}
cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent) {
    return fill(endOf(to), byte, {extent.width, extent.height, extent.depth});
}
cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int byte, cudaExtent extent, cudaStream_t stream) {
    return fill(endOf(to), byte, {extent.width, extent.height, extent.depth}, stream);
}
}

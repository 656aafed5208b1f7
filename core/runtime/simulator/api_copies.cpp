// Copies and memsets, with the runtime's answers to misuse. Where it would run past a host
// allocation unchecked, only the bytes within the allocation are touched.

#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/recorder/copy_effects.h"
#include "core/runtime/simulator/machine.h"

#include <cstring>

namespace strideview::runtime {
namespace {

CopyEnd endOf(Address address, std::size_t pitchBytes, std::size_t rows = 1) {
    return {address, pitchBytes, rows, machine().session.scope.allocationAt(address)};
}

CopyEnd endOf(const cudaPitchedPtr& pitched, cudaPos start = {}) {
    return endOf(addressOf(pitched.ptr) + (start.z * pitched.ysize + start.y) * pitched.pitch +
                     start.x,
                 pitched.pitch, pitched.ysize);
}

/// The runtime checks the ends that the kind calls "device", and the memory that it has allocated.
bool accepts(const CopyEnd& end, Extent extent, bool mustBeDevice) {
    const TrackedAllocation* allocation = end.allocation;
    if (allocation != nullptr && allocation->kernelMayTouch()) {
        return allocation->live && !end.overruns(extent);
    }
    return !mustBeDevice && (allocation != nullptr || isMapped(end.address));
}

cudaError_t refusalOf(const Copy& copy) {
    const Extent& extent = copy.extent;
    for (const CopyEnd* end : copy.ends()) {
        if (extent.widthBytes > end->pitchBytes) {
            return copy.from && copy.rows() > 1 ? cudaErrorInvalidPitchValue
                                                : cudaErrorInvalidValue;
        }
        if (extent.slices > 1 && extent.rows > end->rowsPerSlice) {
            return cudaErrorInvalidValue;
        }
    }
    const bool both = copy.kind == CopyKind::DeviceToDevice;
    return accepts(copy.to, extent, !copy.from || both || copy.kind == CopyKind::HostToDevice) &&
                   (!copy.from ||
                    accepts(*copy.from, extent, both || copy.kind == CopyKind::DeviceToHost))
               ? cudaSuccess
               : cudaErrorInvalidValue;
}

std::byte* bytesAt(const CopyEnd& end, std::size_t distance) {
    return end.allocation != nullptr
               ? end.allocation->storage + (end.address + distance - end.allocation->address)
               : std::bit_cast<std::byte*>(end.address + distance);
}

void moveBytes(const Copy& copy, int filler) {
    forEachRow(copy, [&](std::size_t to, std::size_t from) {
        const std::size_t bytes = bytesWithin(copy.to, to, copy.extent.widthBytes);
        const std::size_t read = copy.from ? bytesWithin(*copy.from, from, bytes) : 0;
        if (read > 0) {
            std::memmove(bytesAt(copy.to, to), bytesAt(*copy.from, from), read);
        }
        if (bytes > read) {
            std::memset(bytesAt(copy.to, to) + read, filler, bytes - read);
        }
        return bytes > 0;
    });
}

/// `handle` is absent for a call that allocations.
cudaError_t perform(const Copy& copy, std::optional<cudaStream_t> handle, int filler = 0) {
    return machine().answer([&] {
        const std::optional<StreamOrder::Stream> stream =
            machine().streamOf(handle.value_or(nullptr));
        if (copy.kind > CopyKind::Default || !stream) {
            return stream ? cudaErrorInvalidMemcpyDirection : cudaErrorInvalidResourceHandle;
        }
        if (copy.bytes() == 0) {
            return cudaSuccess;
        }
        cudaError_t status = refusalOf(copy);
        // An async copy into ordinary host memory returns only when it is done.
        const bool toPageable =
            copy.to.allocation == nullptr || !copy.to.allocation->kernelMayTouch();
        const bool allocations =
            toPageable || (!handle && (copy.from || copy.to.allocation->hostMayTouch()));
        status = status == cudaSuccess && allocations ? machine().waitFor(*stream) : status;
        if (status != cudaSuccess) {
            return status;
        }
        moveBytes(copy, filler);
        const StreamOrder::Work work = machine().streams.enqueue(*stream);
        for (const CopyEnd* end : copy.ends()) {
            if (!allocations && end->inside() && end->allocation->hostMayTouch() &&
                end->allocation->kernelMayTouch()) {
                const Span span = end->span(copy.extent);
                const Call& call = *machine().session.openCall;
                machine().pending.add(*end->allocation,
                                      {work,
                                       machine().session.openCall->step().function,
                                       call.place(),
                                       {noBlock, end->address - end->allocation->address,
                                        span.widthBytes, span.rows, 1, span.pitchBytes},
                                       end == &copy.to});
            }
        }
        return cudaSuccess;
    });
}

cudaError_t copy(CopyEnd to, CopyEnd from, Extent extent, cudaMemcpyKind kind,
                 std::optional<cudaStream_t> stream = {}) {
    return perform({"", to, from, extent, static_cast<CopyKind>(std::min<unsigned>(kind, 255))},
                   stream);
}

cudaError_t copy3D(const cudaMemcpy3DParms* p, std::optional<cudaStream_t> stream) {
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
    if (kind == cudaMemcpyHostToHost ||
        kind == (toSymbol ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice)) {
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
    return copy(endOf(addressOf(to), toPitch, rows), endOf(addressOf(from), fromPitch, rows),
                {width, rows}, kind);
}
cudaError_t cudaMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch,
                              size_t width, size_t rows, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy(endOf(addressOf(to), toPitch, rows), endOf(addressOf(from), fromPitch, rows),
                {width, rows}, kind, stream);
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
    return fill(endOf(addressOf(to), pitch, rows), byte, {width, rows});
}
cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int byte, size_t width, size_t rows,
                              cudaStream_t stream) {
    return fill(endOf(addressOf(to), pitch, rows), byte, {width, rows}, stream);
}
cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent) {
    return fill(endOf(to), byte, {extent.width, extent.height, extent.depth});
}
cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int byte, cudaExtent extent, cudaStream_t stream) {
    return fill(endOf(to), byte, {extent.width, extent.height, extent.depth}, stream);
}
}

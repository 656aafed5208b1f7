// The wrappers round CUDA's copies and memsets. Each checks the call, passes it on and records a
// step.

#include "core/base/text.h"
#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/recorder/copy_effects.h"
#include "core/runtime/recorder/copy_suspicions.h"
#include "core/runtime/recorder/queued_work.h"
#include "core/runtime/recorder/symbols.h"

#include <cstring>
#include <fmt/core.h>

namespace strideview::runtime {
namespace {

enum class Symbol : std::uint8_t { Neither, To, From };

struct CopyRequest {
    Copy copy;
    /// Which end names a device variable, if any, and the call's offset into that variable.
    Symbol symbol = Symbol::Neither;
    std::size_t symbolOffset = 0;
    /// The byte that a memset writes.
    int filler = 0;
};

CopyEnd endOf(const void* pointer, std::size_t pitchBytes = 0, std::size_t rows = 1) {
    return {addressOf(pointer), pitchBytes, rows};
}

CopyEnd endOf(const cudaPitchedPtr& pitched, cudaPos start = {}) {
    return {addressOf(pitched.ptr) + (start.z * pitched.ysize + start.y) * pitched.pitch + start.x,
            pitched.pitch, pitched.ysize};
}

/// Finds the allocation that an end lies in. If the end is a `symbol`, it is moved from the host's
/// placeholder to the device variable itself. Returns false if it should be a device variable but
/// is not one.
bool resolve(Session& session, CopyEnd& end, bool symbol, std::size_t symbolOffset) {
    end.allocation = session.scope.allocationAt(end.address);
    if (symbol && end.allocation != nullptr && end.allocation->symbol != nullptr) {
        end.address += end.allocation->symbol->address - end.allocation->address + symbolOffset;
        end.allocation = end.allocation->symbol;
        return true;
    }
    if (end.allocation == nullptr) {
        end.foreignDevice = session.backend->deviceReaches(end.address);
        end.mapped = end.foreignDevice || isMapped(end.address);
    }
    return !symbol;
}

Address slotAt(Session& session, const TrackedAllocation& allocation, std::size_t offset) {
    Address address = 0;
    const std::span bytes = std::as_writable_bytes(std::span(&address, 1))
                                .first(std::min(sizeof address, allocation.bytes - offset));
    if (allocation.storage != nullptr) {
        std::memcpy(bytes.data(), allocation.storage + offset, bytes.size());
    } else {
        session.backend->read(allocation, offset, bytes);
    }
    return address;
}

void check(Call& call, const Copy& copy) {
    Session& session = call.session();
    std::optional<Report> report =
        checkCopy(copy, {session.memory, std::bind_front(slotAt, std::ref(session))});
    if (!report || (report->kind == FindingKind::OutOfBounds && session.findings.anyError())) {
        return;
    }
    const bool error = report->severity == Severity::Error;
    call.report(std::move(*report));
    if (error && copy.to.allocation != nullptr) {
        copy.to.allocation->blame.byError = copy.to.allocation->blame.byCall = true;
    }
}

Region regionOf(Session& session, const Copy& copy, const CopyEnd& end) {
    const BlockId allocation = end.inside() ? session.steps.show(*end.allocation) : noBlock;
    return {allocation,
            allocation != noBlock ? end.address - end.allocation->address : 0,
            copy.extent.widthBytes,
            copy.extent.rows,
            copy.extent.slices,
            end.pitchBytes,
            saturatingMultiply(end.pitchBytes, end.rowsPerSlice)};
}

void describe(Call& call, const CopyRequest& request) {
    const Copy& copy = request.copy;
    const TrackedAllocation* array = nullptr;
    for (const CopyEnd* end : {&copy.to, copy.from ? &*copy.from : nullptr}) {
        call.argument("", end != nullptr ? call.pointerText(end->address)
                                         : std::to_string(request.filler));
        if (end != nullptr && end->inside() && end->allocation->cudaArray) {
            array = end->allocation;
        } else if (end != nullptr && copy.pitched) {
            call.argument("pitch", grouped(end->pitchBytes));
        }
    }
    call.argument(copy.pitched ? "width" : "",
                  array != nullptr && copy.function.starts_with("cudaMemcpy3D")
                      ? counted(copy.extent.widthBytes / array->elementBytes(), "element")
                      : byteSize(copy.extent.widthBytes));
    if (copy.pitched) {
        call.argument("rows", grouped(copy.extent.rows));
    }
    if (copy.extent.slices != 1) {
        call.argument("slices", grouped(copy.extent.slices));
    }
    if (copy.from) {
        constexpr std::array kinds{"HostToHost", "HostToDevice", "DeviceToHost", "DeviceToDevice",
                                   "Default"};
        const auto kind = static_cast<std::size_t>(copy.kind);
        call.argument("", kind < kinds.size() ? kinds.at(kind) : std::to_string(kind));
        const Transfer transfer{regionOf(call.session(), copy, *copy.from),
                                regionOf(call.session(), copy, copy.to), copy.kind};
        if (transfer.from.wellFormed() && transfer.to.wellFormed()) {
            call.step().transfer = transfer;
        }
    }
}

void recordResult(Call& call, const CopyRequest& request, bool passedChecks) {
    const Copy& copy = request.copy;
    Session& session = call.session();
    TrackedAllocation& target = *copy.to.allocation;
    if (target.storage != nullptr && !target.watched && copy.function.ends_with("Async")) {
        session.backend->drain();
    }
    copyShadow(call, copy);
    if (passedChecks) {
        suspectCopy(call, copy, request.filler);
        shareShapes(call, copy);
    }
    target.results = {};
    target.lines.filled = call.place();
    Region region = regionOf(session, copy, copy.to);
    if (!region.wellFormed() || region.endOffset() > target.bytes) {
        region = {region.block, region.offset,
                  copy.to.operand().bytesWithin(0, copy.to.spanBytes(copy.extent))};
    }
    session.steps.record(target, region, false);
    if (copy.from && copy.from->inside()) {
        copy.from->allocation->results.unread = false;
        session.steps.show(*copy.from->allocation);
    }
}

cudaError_t perform(CopyRequest request, const std::function<cudaError_t()>& real) {
    Copy& copy = request.copy;
    Call call(copy.from ? CallKind::Copy : CallKind::Fill, copy.function);
    Session& session = call.session();
    addSymbols(session);
    call.look({session.memory.near(copy.to.address),
               copy.from ? session.memory.near(copy.from->address) : nullptr});
    call.catchUp();
    bool checkable = resolve(session, copy.to, request.symbol == Symbol::To, request.symbolOffset);
    checkable = (!copy.from || resolve(session, *copy.from, request.symbol == Symbol::From,
                                       request.symbolOffset)) &&
                checkable;
    copy.statement = session.sources.statementAt(call.place());
    copy.sizeSpelling = sizeSpellingOf(call, copy);
    for (const CopyEnd* end : copy.ends()) {
        if (end->inside()) {
            session.steps.show(*end->allocation);
            if (end->allocation->storage != nullptr) {
                session.steps.recordIfChanged(*end->allocation, true);
            }
        }
    }
    describe(call, request);
    if (checkable && !session.faulted) {
        check(call, copy);
    }

    const cudaError_t status = real();
    if (status == cudaErrorInvalidSymbol) {
        call.report(notASymbol(copy, request.symbol == Symbol::To ? copy.to : *copy.from));
    }
    if (status == cudaSuccess && copy.from) {
        noteSourceRead(session, copy);
    }
    if (status == cudaSuccess && copy.bytes() > 0 && copy.to.inside() && copy.to.allocation->live) {
        recordResult(call, request, !copy.to.allocation->blame.byCall);
    }
    if (copy.from && !copy.function.ends_with("Async")) {
        session.backend->hostWaited();
    }
    return call.finish(status);
}

/// For the async forms, which a graph may capture. `real` takes the stream.
template <class Real>
cudaError_t queue(const CopyRequest& request, cudaStream_t stream, const Real& real) {
    return queueOrCapture(request.copy.function, stream, real,
                          [request, real](cudaStream_t chosen) {
                              return perform(request, [&] { return real(chosen); });
                          });
}

CopyRequest linearCopy(std::string_view function, const void* to, const void* from,
                       std::size_t bytes, cudaMemcpyKind kind, Symbol symbol = Symbol::Neither,
                       std::size_t offset = 0) {
    return {{function, endOf(to, bytes), endOf(from, bytes), {bytes}, copyKindOf(kind)},
            symbol,
            offset};
}

CopyRequest pitchedCopy(std::string_view function, CopyEnd to, CopyEnd from, Extent extent,
                        cudaMemcpyKind kind) {
    return {{function, to, from, extent, copyKindOf(kind), true}};
}

CopyRequest volumeCopy(std::string_view function, const cudaMemcpy3DParms& p) {
    return pitchedCopy(function, endOf(p.dstPtr, p.dstPos), endOf(p.srcPtr, p.srcPos),
                       {p.extent.width, p.extent.height, p.extent.depth}, p.kind);
}

CopyRequest fill(std::string_view function, CopyEnd to, int filler, Extent extent, bool pitched) {
    return {
        .copy = {.function = function, .to = to, .from = {}, .extent = extent, .pitched = pitched},
        .filler = filler};
}

} // namespace

cudaError_t recordCopy(const Copy& copy, const std::function<cudaError_t()>& real) {
    return perform({copy}, real);
}

} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

cudaError_t __wrap_cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    return perform(linearCopy("cudaMemcpy", to, from, bytes, kind),
                   [&] { return cudaMemcpy(to, from, bytes, kind); });
}

cudaError_t __wrap_cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                                   cudaStream_t stream) {
    return queue(
        linearCopy("cudaMemcpyAsync", to, from, bytes, kind), stream,
        [=](cudaStream_t chosen) { return cudaMemcpyAsync(to, from, bytes, kind, chosen); });
}

cudaError_t __wrap_cudaMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch,
                                size_t width, size_t rows, cudaMemcpyKind kind) {
    return perform(pitchedCopy("cudaMemcpy2D", endOf(to, pitchOfCopy(toPitch, width, rows), rows),
                               endOf(from, pitchOfCopy(fromPitch, width, rows), rows),
                               {width, rows}, kind),
                   [&] { return cudaMemcpy2D(to, toPitch, from, fromPitch, width, rows, kind); });
}

cudaError_t __wrap_cudaMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch,
                                     size_t width, size_t rows, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
    return queue(
        pitchedCopy("cudaMemcpy2DAsync", endOf(to, pitchOfCopy(toPitch, width, rows), rows),
                    endOf(from, pitchOfCopy(fromPitch, width, rows), rows), {width, rows}, kind),
        stream, [=](cudaStream_t chosen) {
            return cudaMemcpy2DAsync(to, toPitch, from, fromPitch, width, rows, kind, chosen);
        });
}

// A copy to or from a CUDA array is passed on. Only the simulated device checks and records it.
cudaError_t __wrap_cudaMemcpy3D(const cudaMemcpy3DParms* p) {
    const auto real = [p] { return cudaMemcpy3D(p); };
    return p == nullptr || p->srcArray != nullptr || p->dstArray != nullptr
               ? real()
               : perform(volumeCopy("cudaMemcpy3D", *p), real);
}

cudaError_t __wrap_cudaMemcpy3DAsync(const cudaMemcpy3DParms* p, cudaStream_t stream) {

    return p == nullptr || p->srcArray != nullptr || p->dstArray != nullptr
               ? cudaMemcpy3DAsync(p, stream)
               : queue(
                     volumeCopy("cudaMemcpy3DAsync", *p), stream,
                     [kept = *p](cudaStream_t chosen) { return cudaMemcpy3DAsync(&kept, chosen); });
}

cudaError_t __wrap_cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes,
                                      size_t offset, cudaMemcpyKind kind) {
    return perform(linearCopy("cudaMemcpyToSymbol", symbol, from, bytes, kind, Symbol::To, offset),
                   [&] { return cudaMemcpyToSymbol(symbol, from, bytes, offset, kind); });
}

cudaError_t __wrap_cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                           size_t offset, cudaMemcpyKind kind,
                                           cudaStream_t stream) {
    return queue(
        linearCopy("cudaMemcpyToSymbolAsync", symbol, from, bytes, kind, Symbol::To, offset),
        stream, [=](cudaStream_t chosen) {
            return cudaMemcpyToSymbolAsync(symbol, from, bytes, offset, kind, chosen);
        });
}

cudaError_t __wrap_cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                        cudaMemcpyKind kind) {
    return perform(
        linearCopy("cudaMemcpyFromSymbol", to, symbol, bytes, kind, Symbol::From, offset),
        [&] { return cudaMemcpyFromSymbol(to, symbol, bytes, offset, kind); });
}

cudaError_t __wrap_cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes,
                                             size_t offset, cudaMemcpyKind kind,
                                             cudaStream_t stream) {
    return queue(
        linearCopy("cudaMemcpyFromSymbolAsync", to, symbol, bytes, kind, Symbol::From, offset),
        stream, [=](cudaStream_t chosen) {
            return cudaMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind, chosen);
        });
}

cudaError_t __wrap_cudaMemset(void* to, int byte, size_t bytes) {
    return perform(fill("cudaMemset", endOf(to, bytes), byte, {bytes}, false),
                   [&] { return cudaMemset(to, byte, bytes); });
}

cudaError_t __wrap_cudaMemsetAsync(void* to, int byte, size_t bytes, cudaStream_t stream) {
    return queue(fill("cudaMemsetAsync", endOf(to, bytes), byte, {bytes}, false), stream,
                 [=](cudaStream_t chosen) { return cudaMemsetAsync(to, byte, bytes, chosen); });
}

cudaError_t __wrap_cudaMemset2D(void* to, size_t pitch, int byte, size_t width, size_t rows) {
    return perform(fill("cudaMemset2D", endOf(to, pitchOfMemset(pitch, width, rows), rows), byte,
                        {width, rows}, true),
                   [&] { return cudaMemset2D(to, pitch, byte, width, rows); });
}

cudaError_t __wrap_cudaMemset2DAsync(void* to, size_t pitch, int byte, size_t width, size_t rows,
                                     cudaStream_t stream) {
    return queue(fill("cudaMemset2DAsync", endOf(to, pitchOfMemset(pitch, width, rows), rows), byte,
                      {width, rows}, true),
                 stream, [=](cudaStream_t chosen) {
                     return cudaMemset2DAsync(to, pitch, byte, width, rows, chosen);
                 });
}

cudaError_t __wrap_cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent) {
    return perform(
        fill("cudaMemset3D", endOf(to), byte, {extent.width, extent.height, extent.depth}, true),
        [&] { return cudaMemset3D(to, byte, extent); });
}

cudaError_t __wrap_cudaMemset3DAsync(cudaPitchedPtr to, int byte, cudaExtent extent,
                                     cudaStream_t stream) {
    return queue(fill("cudaMemset3DAsync", endOf(to), byte,
                      {extent.width, extent.height, extent.depth}, true),
                 stream,
                 [=](cudaStream_t chosen) { return cudaMemset3DAsync(to, byte, extent, chosen); });
}
}

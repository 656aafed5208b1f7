// Copies to and from CUDA arrays. Once a copy is known to lie within its arrays, it is an ordinary
// pitched copy, with the same rules and the same step.

#include "core/runtime/textures/array_copies.h"

#include "core/runtime/recorder/queued_work.h"
#include "core/runtime/simulator/api_copies.h"
#include "core/runtime/simulator/machine.h"
#include "core/runtime/textures/texture_reports.h"

namespace strideview::runtime {
namespace {

/// One end of a copy. The position's x counts bytes.
struct ArrayEnd {
    /// It is set if this end is meant to be an array.
    std::optional<cudaArray_const_t> handle;
    cudaPos position{};
    cudaPitchedPtr memory{};

    [[nodiscard]] const CudaArray* array() const { return handle ? arrayOf(*handle) : nullptr; }

    [[nodiscard]] CopyEnd located() const {
        cudaPitchedPtr rows = memory;
        if (handle) {
            const rules::Array texels = array() != nullptr ? array()->texels : rules::Array();
            rows = {const_cast<cudaArray_t>(*handle), texels.rowBytes(), 0, texels.extent.rows};
        }
        return copyEndAt(addressOf(rows.ptr) + (position.z * rows.ysize + position.y) * rows.pitch +
                             position.x,
                         rows.pitch, rows.ysize);
    }
};

struct ArrayCopy {
    std::string_view function;
    ArrayEnd to;
    ArrayEnd from;
    Extent extent;
    cudaMemcpyKind kind;

    [[nodiscard]] bool countsTexels() const { return function.starts_with("cudaMemcpy3D"); }
};

std::optional<Refusal> checkArrayEnd(const ArrayCopy& copy, const ArrayEnd& end) {
    if (!end.handle) {
        return std::nullopt;
    }
    const CudaArray* array = end.array();
    if (array == nullptr) {
        return notAnArray(copy.function, *end.handle);
    }
    if (end.memory.ptr != nullptr) {
        return arrayAndPointer();
    }
    const rules::Role role = &end == &copy.to ? rules::Role::Destination : rules::Role::Source;
    if (rules::saysHost(copyKindOf(copy.kind), role)) {
        return arrayOnHost(*array, role,
                           copy.countsTexels() ? cudaErrorInvalidValue
                                               : cudaErrorInvalidMemcpyDirection);
    }
    if (rules::isEmpty(copy.extent)) {
        return std::nullopt;
    }
    const rules::Array& texels = array->texels;
    if (saturatingAdd(end.position.x, copy.extent.widthBytes) > texels.rowBytes() ||
        saturatingAdd(end.position.y, copy.extent.rows) > texels.extent.rows ||
        saturatingAdd(end.position.z, copy.extent.slices) > texels.extent.layers) {
        return pastArray(*array, end.position, copy.extent, copy.countsTexels());
    }
    const ArrayEnd& other = &end == &copy.to ? copy.from : copy.to;
    return copy.countsTexels() && !other.handle && copy.extent.widthBytes > other.memory.pitch
               ? std::optional(widerThanPitch(*array, copy.extent, other.memory.pitch))
               : std::nullopt;
}

cudaError_t makeArrayCopy(const ArrayCopy& request, std::optional<cudaStream_t> stream) {
    Session& session = machine().session;
    const std::scoped_lock lock(session.mutex);
    std::optional<Refusal> refusal = checkArrayEnd(request, request.to);
    refusal = refusal ? refusal : checkArrayEnd(request, request.from);
    if (!refusal && request.countsTexels() && request.extent.slices == 0 &&
        request.extent.widthBytes != 0) {
        refusal = noDepth();
    }
    if (refusal) {
        Call call(CallKind::Copy, request.function);
        const bool explained = refusal->status == cudaErrorInvalidResourceHandle &&
                               refusal->report.spans.empty() && session.findings.anyError();
        if (!explained && !session.faulted) {
            call.report(std::move(refusal->report));
        }
        if (TrackedAllocation* target = request.to.located().allocation) {
            target->blame.byError = target->blame.byCall = true;
        }
        return call.finish(machine().answer([&] { return refusal->status; }));
    }
    Copy copy{request.function, request.to.located(),     request.from.located(),
              request.extent,   copyKindOf(request.kind), true};
    copy.takesArrays = true;
    return recordCopy(copy, [&] { return performCopy(copy, stream); });
}

cudaError_t queueArrayCopy(const ArrayCopy& request, std::optional<cudaStream_t> stream) {
    const StreamWork work = [request](cudaStream_t chosen) {
        return makeArrayCopy(request, chosen);
    };
    return stream ? queueOrCapture(request.function, *stream, work, work)
                  : makeArrayCopy(request, stream);
}

/// A rectangle of the array's first slice, and rows of linear memory.
struct Rectangle {
    cudaArray_const_t array;
    std::size_t x, y;
    const void* memory;
    std::size_t pitchBytes, widthBytes, rows;
};

cudaError_t copyRectangle(std::string_view function, const Rectangle& part, cudaMemcpyKind kind,
                          std::optional<cudaStream_t> stream = {}) {
    const ArrayEnd array{part.array, {part.x, part.y, 0}};
    const ArrayEnd memory{.handle = {},
                          .memory = {const_cast<void*>(part.memory),
                                     pitchOfCopy(part.pitchBytes, part.widthBytes, part.rows), 0,
                                     part.rows}};
    const bool toArray = function.find("ToArray") != std::string_view::npos;
    return queueArrayCopy({function,
                           toArray ? array : memory,
                           toArray ? memory : array,
                           {part.widthBytes, part.rows},
                           kind},
                          stream);
}

/// Copies bytes that run on from row to row of the array: the rest of a row, whole rows, and the
/// start of one more.
cudaError_t copyRun(std::string_view function, cudaArray_const_t handle, std::size_t x,
                    std::size_t y, const void* memory, std::size_t bytes, cudaMemcpyKind kind,
                    std::optional<cudaStream_t> stream = {}) {
    const std::scoped_lock lock(machine().session.mutex);
    const CudaArray* array = arrayOf(handle);
    const std::size_t rowBytes = array != nullptr ? array->texels.rowBytes() : 0;
    if (x >= rowBytes || saturatingAdd(x, bytes) <= rowBytes) {
        return copyRectangle(function, {handle, x, y, memory, bytes, bytes, 1}, kind, stream);
    }
    if (const std::size_t rows = divideRoundingUp(saturatingAdd(x, bytes), rowBytes);
        saturatingAdd(y, rows) > array->texels.extent.rows) {
        return copyRectangle(function, {handle, 0, y, memory, rowBytes, rowBytes, rows}, kind,
                             stream);
    }
    cudaError_t status = cudaSuccess;
    for (std::size_t done = 0; done < bytes && status == cudaSuccess; x = 0) {
        const std::size_t width = std::min(bytes - done, rowBytes - x);
        const std::size_t rows = width == rowBytes ? (bytes - done) / rowBytes : 1;
        status = copyRectangle(
            function,
            {handle, x, y, static_cast<const std::byte*>(memory) + done, width, width, rows}, kind,
            stream);
        done += width * rows;
        y += rows;
    }
    return status;
}

} // namespace

cudaError_t copyArray3D(const cudaMemcpy3DParms& p, std::optional<cudaStream_t> stream) {
    const std::scoped_lock lock(machine().session.mutex);
    std::size_t texelBytes = 1;
    const auto endFor = [&texelBytes](cudaArray_t handle, cudaPos position, cudaPitchedPtr memory) {
        if (const CudaArray* array = arrayOf(handle)) {
            texelBytes = array->texels.texelBytes;
            position.x = saturatingMultiply(position.x, texelBytes);
        }
        return ArrayEnd{handle != nullptr ? std::optional(handle) : std::nullopt, position, memory};
    };
    const ArrayEnd to = endFor(p.dstArray, p.dstPos, p.dstPtr);
    const ArrayEnd from = endFor(p.srcArray, p.srcPos, p.srcPtr);
    return queueArrayCopy(
        {stream ? "cudaMemcpy3DAsync" : "cudaMemcpy3D",
         to,
         from,
         {saturatingMultiply(p.extent.width, texelBytes), p.extent.height, p.extent.depth},
         p.kind},
        stream);
}

} // namespace strideview::runtime

using namespace strideview;
using namespace strideview::runtime;

extern "C" {

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
    return copyRun("cudaMemcpyToArray", to, x, y, from, bytes, kind);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                   size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
    return copyRun("cudaMemcpyToArrayAsync", to, x, y, from, bytes, kind, stream);
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
    return copyRun("cudaMemcpyFromArray", from, x, y, to, bytes, kind);
}

cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
    return copyRun("cudaMemcpyFromArrayAsync", from, x, y, to, bytes, kind, stream);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                size_t width, size_t rows, cudaMemcpyKind kind) {
    return copyRectangle("cudaMemcpy2DToArray", {to, x, y, from, pitch, width, rows}, kind);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                     size_t pitch, size_t width, size_t rows, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
    return copyRectangle("cudaMemcpy2DToArrayAsync", {to, x, y, from, pitch, width, rows}, kind,
                         stream);
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t rows, cudaMemcpyKind kind) {
    return copyRectangle("cudaMemcpy2DFromArray", {from, x, y, to, pitch, width, rows}, kind);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t rows, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
    return copyRectangle("cudaMemcpy2DFromArrayAsync", {from, x, y, to, pitch, width, rows}, kind,
                         stream);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                     size_t fromX, size_t fromY, size_t width, size_t rows,
                                     cudaMemcpyKind kind) {
    return makeArrayCopy({"cudaMemcpy2DArrayToArray",
                          {to, {toX, toY, 0}},
                          {from, {fromX, fromY, 0}},
                          {width, rows},
                          kind},
                         {});
}
}

// The copies that libraries make. Their sizes count elements, so the rules about a size's spelling,
// which hold for cudaMemcpy, do not apply.

#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/libraries/library_call.h"
#include "core/runtime/recorder/copy_effects.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

Region shownRegionOf(StepWriter& steps, const CopyEnd& end, Extent extent) {
    const BlockId id = end.inside() ? steps.show(*end.allocation) : noBlock;
    return {id,
            id != noBlock ? end.address - end.allocation->address : 0,
            extent.widthBytes,
            extent.rows,
            1,
            end.pitchBytes,
            saturatingMultiply(end.pitchBytes, extent.rows)};
}

/// The direction to show for a copy that has left it to the pointers.
cudaMemcpyKind directionOf(const Copy& copy) {
    const auto onDevice = [](const CopyEnd& end) {
        return end.allocation != nullptr && end.allocation->side == Side::Device;
    };
    if (onDevice(copy.to)) {
        return onDevice(*copy.from) ? cudaMemcpyDeviceToDevice : cudaMemcpyHostToDevice;
    }
    return onDevice(*copy.from) ? cudaMemcpyDeviceToHost : cudaMemcpyDefault;
}

cudaError_t moveBytes(const Copy& copy, cudaMemcpyKind kind, std::optional<cudaStream_t> stream) {
    auto* to = std::bit_cast<void*>(copy.to.address);
    const auto* from = std::bit_cast<const void*>(copy.from->address);
    const std::size_t width = copy.extent.widthBytes;
    if (copy.extent.rows == 1) {
        return stream ? cudaMemcpyAsync(to, from, width, kind, *stream)
                      : cudaMemcpy(to, from, width, kind);
    }
    return stream ? cudaMemcpy2DAsync(to, copy.to.pitchBytes, from, copy.from->pitchBytes, width,
                                      copy.extent.rows, kind, *stream)
                  : cudaMemcpy2D(to, copy.to.pitchBytes, from, copy.from->pitchBytes, width,
                                 copy.extent.rows, kind);
}

Report exchangedEnds(Call& call, const Copy& copy, cudaMemcpyKind kind) {
    return {.kind = FindingKind::CopyDirection,
            .title = "The copy's pointers are on the wrong sides",
            .message = fmt::format(
                "{} copies from the {}, but its source is {} and its destination is {}.",
                copy.function,
                kind == cudaMemcpyHostToDevice ? "host to the device" : "device to the host",
                call.pointerText(copy.from->address), call.pointerText(copy.to.address)),
            .why = "Unlike cudaMemcpy, it takes the source first and the destination second.",
            .onGpu = "The copy is refused.",
            .fix = "Pass the source first, and use Set to upload and Get to download."};
}

void recordCopied(Call& call, const Copy& copy, const Region& target) {
    TrackedAllocation& allocation = *copy.to.allocation;
    copyShadow(call, copy);
    shareShapes(call, copy);
    allocation.results = {};
    allocation.lines.filled = call.place();
    call.session().steps.record(allocation, target, false);
}

} // namespace

CopyEnd LibraryCall::copyEndOf(const LibraryOperand& operand, Extent extent, bool& reported) {
    const Address address = addressOf(operand.pointer);
    TrackedAllocation* allocation = allocationOf(operand);
    const CopyEnd end{address,
                      extent.rows > 1 ? operand.axes[0].stride * operand.elementBytes
                                      : extent.widthBytes,
                      extent.rows, allocation, allocation != nullptr || isMapped(address)};
    if (reported ||
        (allocation != nullptr ? allocation->live && !end.overruns(extent) : end.mapped)) {
        return end;
    }
    reported = true;
    if (allocation == nullptr) {
        m_call.report(operandIsWild(m_function, operand));
    } else if (!allocation->live) {
        m_call.report(operandIsFreed(m_function, operand, *allocation));
    } else {
        Report report = operandOverruns(m_function, operand, *allocation);
        report.kind = FindingKind::CopyOverrun;
        report.onGpu = allocation->kernelMayTouch()
                           ? "The copy is refused."
                           : "The copy goes on into whatever lies behind the host's array.";
        m_call.report(std::move(report));
    }
    return end;
}

cudaError_t LibraryCall::copy(const LibraryOperand& to, const LibraryOperand& from,
                              cudaMemcpyKind kind, std::optional<cudaStream_t> stream) {
    if (stream) {
        requireNoCapture(*stream);
    }
    const Extent extent{to.run * to.elementBytes, to.axes.empty() ? 1 : to.axes[0].count};
    bool reported = m_session.faulted;
    const Copy copy{m_function, copyEndOf(to, extent, reported), copyEndOf(from, extent, reported),
                    extent, copyKindOf(kind)};
    const Transfer transfer{shownRegionOf(m_session.steps, *copy.from, extent),
                            shownRegionOf(m_session.steps, copy.to, extent),
                            copyKindOf(kind == cudaMemcpyDefault ? directionOf(copy) : kind)};
    m_call.step().kind = CallKind::Copy;
    if (transfer.from.wellFormed() && transfer.to.wellFormed()) {
        m_call.step().transfer = transfer;
    }

    const cudaError_t status = moveBytes(copy, kind, stream);
    m_call.step().status = static_cast<Status>(status);
    if (status == cudaErrorInvalidValue && !reported && kind != cudaMemcpyDefault) {
        m_call.report(exchangedEnds(m_call, copy, kind));
    }
    if (status == cudaSuccess && copy.from->inside()) {
        noteSourceRead(m_session, copy);
        copy.from->allocation->results.unread = false;
    }
    if (copy.to.inside() && copy.to.allocation->live) {
        Blame& blame = copy.to.allocation->blame;
        blame.byError = blame.byError || reported || status != cudaSuccess;
        if (status == cudaSuccess && !copy.to.overruns(extent)) {
            recordCopied(m_call, copy, transfer.to);
        }
    }
    return status;
}

} // namespace strideview::runtime

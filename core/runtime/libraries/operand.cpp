#include "core/runtime/libraries/operand.h"

#include "core/base/text.h"
#include "core/runtime/check/access_reports.h"

#include <bit>
#include <fmt/core.h>

namespace strideview::runtime {
namespace {

std::string_view verbOf(const LibraryOperand& operand) {
    return operand.use == LibraryOperand::Use::Read ? "reads" : "writes";
}

/// Says which of the usual mistakes has made an operand too large for its allocation.
Cause causeOfOverrun(const LibraryOperand& operand, const TrackedAllocation& allocation) {
    const std::size_t elements = operand.spanBytes() / operand.elementBytes;
    const std::string title =
        fmt::format("{} runs past the end of {}", operand.name, nameOf(allocation));
    if (elements == allocation.bytes) {
        return {title, "The allocation has as many bytes as the call needs elements.",
                "Multiply the allocation's size by the sizeof of an element."};
    }
    if (!operand.leading.empty() && operand.axes.front().stride > operand.run) {
        const auto [columns, stride] = operand.axes.front();
        const std::size_t pitch = allocation.rows.pitchBytes;
        if (stride == (pitch != 0 ? pitch : operand.run * operand.elementBytes)) {
            return {operand.leading + " is given in bytes", "A leading dimension counts elements.",
                    fmt::format("Pass {} for {}.", stride / operand.elementBytes, operand.leading)};
        }
        if (pitch == 0 &&
            saturatingMultiply(operand.run * operand.elementBytes, columns) <= allocation.bytes) {
            return {operand.leading + " is too large",
                    fmt::format(
                        "cuBLAS stores a matrix column by column, and {} is the distance from one "
                        "column to the next. In a packed matrix that is the number of rows{}.",
                        operand.leading, stride == columns ? ", not of columns" : ""),
                    fmt::format("Pass {} for {}.", operand.run, operand.leading)};
        }
    }
    if (allocation.data.type != nullptr &&
        elementOf(*allocation.data.type).kind == TypeKind::Scalar &&
        allocation.elementBytes() * elements == allocation.bytes &&
        allocation.elementBytes() != operand.elementBytes) {
        return {title,
                fmt::format(
                    "The call's elements have {} bytes, and the allocation's {} values have {}.",
                    operand.elementBytes, elementTypeName(allocation), allocation.elementBytes()),
                "Allocate the type that the function takes, or call the function for this type."};
    }
    return {title, "A library is given only an address, and trusts the sizes that come with it.",
            fmt::format("Correct the sizes, or give {} room for {}.", operand.name,
                        counted(elements, "element"))};
}

} // namespace

std::size_t LibraryOperand::spanBytes() const {
    std::size_t elements = run;
    for (const Axis& axis : axes) {
        if (axis.count == 0 || run == 0) {
            return 0;
        }
        elements = saturatingAdd(elements, saturatingMultiply(axis.count - 1, axis.stride));
    }
    return saturatingMultiply(elements, elementBytes);
}

void LibraryOperand::forEachRun(const std::function<void(std::size_t)>& visit) const {
    std::vector<std::size_t> position(axes.size());
    for (std::size_t distance = 0;;) {
        visit(distance * elementBytes);
        std::size_t axis = 0;
        for (; axis < axes.size() && position[axis] + 1 >= axes[axis].count; ++axis) {
            distance -= position[axis] * axes[axis].stride;
            position[axis] = 0;
        }
        if (axis == axes.size()) {
            return;
        }
        ++position[axis];
        distance += axes[axis].stride;
    }
}

Span LibraryOperand::spanIn(TrackedAllocation& allocation) const {
    const std::int64_t offset = allocation.offsetOf(std::bit_cast<Address>(pointer));
    return axes.size() == 1 && axes[0].stride > run
               ? Span{&allocation, offset, run * elementBytes, axes[0].count,
                      axes[0].stride * elementBytes}
               : Span{&allocation, offset, spanBytes()};
}

Report operandIsWild(std::string_view function, const LibraryOperand& operand) {
    return {.kind = FindingKind::OutOfBounds,
            .title = fmt::format("{} is a {} pointer", operand.name,
                                 operand.pointer == nullptr ? "null" : "wild"),
            .message =
                fmt::format("{} {} {} at address {:#x}, where nothing is allocated.", function,
                            verbOf(operand), operand.name, std::bit_cast<Address>(operand.pointer)),
            .why = "The pointer was never set, or its allocation has failed.",
            .onGpu = "The call is refused, or its work on the device fails.",
            .fix = "Allocate the memory before the call, and check that this succeeds."};
}

Report operandIsFreed(std::string_view function, const LibraryOperand& operand,
                      TrackedAllocation& allocation) {
    return useAfterFree({std::string(function), true, operand.use != LibraryOperand::Use::Read,
                         std::bit_cast<Address>(operand.pointer), operand.elementBytes,
                         &allocation});
}

Report operandIsOnHost(std::string_view function, const LibraryOperand& operand,
                       TrackedAllocation* allocation) {
    Report report = deviceTouchesHost({"", true, false, std::bit_cast<Address>(operand.pointer),
                                       operand.elementBytes, allocation},
                                      nullptr);
    report.title = fmt::format("{} is in host memory", operand.name);
    report.message = fmt::format("{} {} {} on the device, but {} is in ordinary host memory.",
                                 function, verbOf(operand), operand.name,
                                 allocation != nullptr ? nameOf(*allocation) : "what it points to");
    report.why = "The library does its work in kernels, which can follow only device, managed and "
                 "pinned addresses on every system.";
    return report;
}

Report operandIsOnDevice(std::string_view function, const LibraryOperand& operand,
                         TrackedAllocation& allocation) {
    return {.kind = FindingKind::HostTouchesDevice,
            .title = fmt::format("{} is in device memory", operand.name),
            .message = fmt::format("{} {} {} on the host, but {} is in device memory.", function,
                                   verbOf(operand), operand.name, nameOf(allocation)),
            .why = fmt::format("It is {}.", operand.layout),
            .onGpu = "The program crashes with a segmentation fault.",
            .fix = "Pass the address of host memory.",
            .spans = {operand.spanIn(allocation)},
            .related = {allocation.lines.made}};
}

Report operandOverruns(std::string_view function, const LibraryOperand& operand,
                       TrackedAllocation& allocation) {
    const Span span = operand.spanIn(allocation);
    return withCause(
        {.kind = FindingKind::OutOfBounds,
         .message = fmt::format("{} {} {} as {}, which takes {} bytes from {} on, but {} has {}.",
                                function, verbOf(operand), operand.name, operand.layout,
                                grouped(operand.spanBytes()), elementName(allocation, span.offset),
                                nameOf(allocation), sizeText(allocation)),
         .onGpu = "The call reports success. It uses whatever lies behind the allocation, or its "
                  "kernel fails and a later call returns cudaErrorIllegalAddress.",
         .spans = {span},
         .related = {allocation.lines.made}},
        causeOfOverrun(operand, allocation));
}

Report operandIgnoresPitch(std::string_view function, const LibraryOperand& operand,
                           TrackedAllocation& allocation) {
    const std::size_t pitch = allocation.rows.pitchBytes;
    return {.kind = FindingKind::PitchMismatch,
            .title = fmt::format("{} is not the pitch of {}", operand.leading, nameOf(allocation)),
            .message = fmt::format("{} takes {} as {}, but the rows of {} are {} apart.", function,
                                   operand.name, operand.layout, nameOf(allocation),
                                   counted(pitch / operand.elementBytes, "element")),
            .why = "Each row of a pitched allocation holds one column of cuBLAS's matrix, so the "
                   "leading dimension is the pitch, counted in elements.",
            .onGpu = "The call reports success, and takes padding for elements.",
            .fix = fmt::format("Pass the pitch divided by the sizeof of an element for {}.",
                               operand.leading),
            .spans = {operand.spanIn(allocation)},
            .related = {allocation.lines.made}};
}

Report operandIsUnwritten(std::string_view function, const LibraryOperand& operand,
                          TrackedAllocation& allocation, std::size_t offset) {
    const auto at = static_cast<std::int64_t>(offset);
    return {
        .kind = FindingKind::Uninitialised,
        .title = fmt::format("{} is read before it is written", nameOf(allocation)),
        .message = fmt::format(
            "{} reads {} as a part of {}, but nothing has written it, and the results are used.",
            function, elementName(allocation, at), operand.name),
        .why = operand.use == LibraryOperand::Use::Update
                   ? fmt::format("The call's result depends on the old values of {}.", operand.name)
                   : fmt::format("The call takes {} as {}. New memory is not cleared.",
                                 operand.name, operand.layout),
        .onGpu = "The results depend on what the memory held before, which is often zeros.",
        .fix = operand.use == LibraryOperand::Use::Update
                   ? "Fill it before the call. If the function has a beta and the old values are "
                     "not wanted, pass 0 for that."
                   : "Copy or compute all of the input before the call.",
        .spans = {{&allocation, at, operand.elementBytes}},
        .related = {allocation.lines.made}};
}

} // namespace strideview::runtime

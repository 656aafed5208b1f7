// The order in which a copy's rules are tried, and the rules that both of its ends must exist and
// be large enough.

#include "core/base/text.h"
#include "core/runtime/check/copy.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

std::optional<Report> checkEndExists(const Copy& copy, const CopyEnd& end) {
    if (end.allocation != nullptr && !end.allocation->live) {
        return Report{
            .kind = FindingKind::UseAfterFree,
            .title = "A call uses memory that has been freed",
            .message =
                fmt::format("{} {} {}, which was freed on {}.", copy.subject(), copy.verb(end),
                            end.name(), lineText(end.allocation->lines.freed)),
            .why = "Freeing an allocation does not change the pointers to it: they go on holding "
                   "its old address.",
            .onGpu = end.allocation->kernelMayTouch()
                         ? "The call returns cudaErrorInvalidValue, or uses a newer allocation "
                           "that has the same address."
                         : "The call uses whatever is at that address by now, or crashes.",
            .fix = fmt::format("Free {} only after its last use.", end.name()),
            .spans = {end.span(copy.extent)},
            .related = {end.allocation->lines.freed}};
    }
    if (end.allocation != nullptr || end.mapped) {
        return std::nullopt;
    }
    return Report{.kind = FindingKind::OutOfBounds,
                  .title = end.address == 0 ? "A call is given a null pointer"
                                            : "A call is given a pointer to nothing",
                  .message = fmt::format("{} {} {} through {}, where nothing is allocated.",
                                         copy.subject(), copy.verb(end),
                                         counted(copy.bytes(), "byte"), end.name()),
                  .why = "The pointer was never set, its allocation failed or went into a copy of "
                         "it, or it is the data() of an empty vector.",
                  .onGpu = "The call returns cudaErrorInvalidValue or crashes.",
                  .fix = "Give it memory first: cudaMalloc(&pointer, bytes) on the device, or "
                         "malloc, new or resize() on the host."};
}

/// Whether the allocation is the first row of a matrix whose rows were allocated one by one.
bool isRow(const TrackedAllocation& allocation) {
    return allocation.kind == Storage::Allocated && allocation.name.ends_with("[0]");
}

std::string overrunFix(const Copy& copy, const CopyEnd& end) {
    if (isRow(*end.allocation)) {
        return "Make one call for each row, or keep the matrix in one allocation of rows * columns "
               "elements.";
    }
    if (copy.rows() > 1) {
        return "Give each side its own pitch (for packed rows, the width in bytes), and no more "
               "rows than it has.";
    }
    return end.offset() != 0
               ? "Add an offset in elements, and pass no more bytes than are left from there."
               : fmt::format("Work the size out once, as count * sizeof({}), and use it for both "
                             "the allocation and this call.",
                             elementTypeName(*end.allocation));
}

std::string overrunCause(const Copy& copy, const CopyEnd& end) {
    const TrackedAllocation& allocation = *end.allocation;
    const std::size_t element = allocation.elementBytes();
    const CopyEnd* other = &end != &copy.to ? &copy.to : copy.from ? &*copy.from : nullptr;
    if (copy.rows() > 1 && allocation.rows.pitchBytes == 0 &&
        end.pitchBytes > copy.extent.widthBytes) {
        return fmt::format("The call takes its rows to be {} bytes apart, but {} was not allocated "
                           "pitched. Each side of a copy has a pitch of its own.",
                           grouped(end.pitchBytes), end.name());
    }
    if (isRow(allocation)) {
        return fmt::format(
            "{} is one row, allocated by itself. The other rows do not follow it in memory.",
            end.name());
    }
    if (element > 1 && copy.bytes() == allocation.bytes * element) {
        return fmt::format("The size is {} times the allocation's: either {} allocates a count of "
                           "elements, not of bytes, or this size is multiplied by sizeof twice.",
                           element, lineText(allocation.lines.made));
    }
    if (end.offset() != 0) {
        return fmt::format("It starts at {}, so less than the whole allocation is left. Adding to "
                           "a pointer counts elements, not bytes.",
                           elementName(allocation, end.offset()));
    }
    if (other != nullptr && other->allocation != nullptr &&
        other->allocation->bytes == copy.bytes()) {
        return fmt::format("The size is that of {}, but {} is smaller.", other->name(), end.name());
    }
    return "The call moves as many bytes as it is told to, whatever the size of the allocation.";
}

std::optional<Report> checkOverrun(const Copy& copy, const CopyEnd& end) {
    if (!end.overruns(copy.extent)) {
        return std::nullopt;
    }
    const TrackedAllocation& allocation = *end.allocation;
    const bool before = end.offset() < 0;
    const std::size_t reach =
        saturatingAdd(end.address - allocation.address, end.spanBytes(copy.extent));
    std::string onGpu = "The call returns cudaErrorInvalidValue and changes nothing.";
    if (!copy.refusedForOverrun()) {
        onGpu = &end == &copy.to
                    ? "The call returns cudaSuccess and overwrites other host data, so the program "
                      "may crash much later."
                    : "The call returns cudaSuccess and copies whatever lies there, or crashes.";
    }
    return Report{
        .kind = FindingKind::CopyOverrun,
        .title = fmt::format("{} runs {} of {}", copy.subject(),
                             before ? "off the start" : "past the end", end.name()),
        .message = fmt::format(
            "{} {} {}, which reach {} {} of {}. That allocation has {}.", copy.subject(),
            copy.verb(end), counted(copy.bytes(), "byte"),
            counted(before ? allocation.address - end.address : reach - allocation.bytes, "byte"),
            before ? "before the start" : "past the end", end.name(), sizeText(allocation)),
        .why = overrunCause(copy, end),
        .onGpu = std::move(onGpu),
        .fix = overrunFix(copy, end),
        .spans = {end.span(copy.extent)},
        .related = {allocation.lines.made}};
}

} // namespace

std::optional<Report> checkCopy(const Copy& copy, const CopyContext& context) {
    if (copy.bytes() == 0) {
        return std::nullopt;
    }
    std::optional<Report> report;
    for (const CopyEnd* end : copy.ends()) {
        report = report ? report : checkEndExists(copy, *end);
    }
    report = report ? report : checkTableAsData(copy, context);
    std::optional<Report> direction = checkDirection(copy);
    if (!report && direction && direction->severity == Severity::Error) {
        return direction;
    }
    report = report ? report : checkPitches(copy);
    for (const CopyEnd* end : copy.ends()) {
        report = report ? report : checkOverrun(copy, *end);
    }
    report = report ? report : checkWholeElements(copy);
    return report ? report : direction;
}

} // namespace strideview::runtime

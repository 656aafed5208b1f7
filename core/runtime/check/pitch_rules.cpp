// The rules for copies that use a wrong pitch, or that treat pitched rows as if they were packed.

#include "core/base/text.h"
#include "core/runtime/check/copy.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

std::optional<Report> checkPitchHoldsWidth(const Copy& copy, const CopyEnd& end) {
    if (!copy.pitched || end.pitchBytes >= copy.extent.widthBytes) {
        return std::nullopt;
    }
    const Status status = copy.from ? rules::narrowPitchStatus(copy.extent) : Status::InvalidValue;
    return Report{
        .kind = FindingKind::PitchMismatch,
        .title = "A pitch is smaller than the width",
        .message =
            fmt::format("The pitch given for {} is {} bytes, but each row is {} bytes wide.",
                        end.name(), grouped(end.pitchBytes), grouped(copy.extent.widthBytes)),
        .why = "A pitch is the distance from one row to the next in bytes, not in elements, so it "
               "is never less than the width.",
        .onGpu = fmt::format("The call returns {} and changes nothing.", textOf(status).name),
        .fix = "For packed rows pass columns * sizeof(element); for pitched memory, the pitch that "
               "its allocation returned.",
        .spans = end.allocation != nullptr
                     ? std::vector{Span{end.allocation, end.offset(), copy.extent.widthBytes}}
                     : std::vector<Span>()};
}

Report misplacedRows(const Copy& copy, const CopyEnd& end, std::string title, std::string message,
                     std::string fix) {
    const TrackedAllocation& allocation = *end.allocation;
    return {.kind = FindingKind::PitchMismatch,
            .title = std::move(title),
            .message = std::move(message),
            .why = fmt::format(
                "The allocation on {} gave {} rows of {} bytes that start {} bytes apart{}.",
                lineText(allocation.lines.made), end.name(), grouped(allocation.rows.widthBytes),
                grouped(allocation.rows.pitchBytes),
                allocation.rows.perSlice != 0
                    ? fmt::format(", {} to a slice", grouped(allocation.rows.perSlice))
                    : ""),
            .onGpu = copy.refusedForOverrun()
                         ? "The call returns cudaErrorInvalidValue and changes nothing."
                         : "The call returns cudaSuccess. The first row is right and later ones "
                           "are misplaced or missing.",
            .fix = std::move(fix),
            .spans = {end.span(copy.extent)},
            .related = {allocation.lines.made}};
}

/// Whether a one-dimensional call runs through the padding of a pitched allocation by mistake. A
/// copy of whole padded rows, or between two allocations with the same pitch, is taken to be meant.
bool runsIntoPadding(const Copy& copy, const CopyEnd& end) {
    const TrackedAllocation& allocation = *end.allocation;
    const std::size_t bytes = copy.bytes();
    const std::size_t column = (end.address - allocation.address) % allocation.rows.pitchBytes;
    if (!allocation.padded() || column + bytes <= allocation.rows.widthBytes) {
        return false;
    }
    if (bytes == allocation.rows.widthBytes * (allocation.bytes / allocation.rows.pitchBytes)) {
        return true;
    }
    const CopyEnd* other = copy.otherThan(end);
    if (other != nullptr && other->allocation != nullptr &&
        other->allocation->rows.pitchBytes == allocation.rows.pitchBytes) {
        return false;
    }
    if (column + bytes <= allocation.rows.pitchBytes) {
        return bytes % allocation.rows.widthBytes == 0 &&
               column + bytes != allocation.rows.pitchBytes;
    }
    const std::size_t lastRowBytes = (column + bytes) % allocation.rows.pitchBytes;
    return lastRowBytes != 0 && lastRowBytes != allocation.rows.widthBytes;
}

std::optional<Report> checkOwnPitch(const Copy& copy, const CopyEnd& end) {
    if (!end.inside() || end.allocation->rows.pitchBytes == 0) {
        return std::nullopt;
    }
    const TrackedAllocation& allocation = *end.allocation;
    if (!copy.pitched) {
        if (!runsIntoPadding(copy, end)) {
            return std::nullopt;
        }
        return misplacedRows(
            copy, end, "Pitched rows are treated as if they were packed",
            fmt::format("{} {} {} of {} in one run, straight through the padding after each row.",
                        copy.subject(), copy.verb(end), counted(copy.bytes(), "byte"), end.name()),
            fmt::format("Use {}2D, with the pitch for {}.", copy.from ? "cudaMemcpy" : "cudaMemset",
                        end.name()));
    }
    const bool withinRow = (end.address - allocation.address) % allocation.rows.pitchBytes +
                               end.spanBytes(copy.extent) <=
                           allocation.rows.widthBytes;
    if (copy.rows() > 1 && end.pitchBytes % allocation.rows.pitchBytes != 0 && !withinRow) {
        return misplacedRows(
            copy, end, fmt::format("{} is given a pitch that is not its own", end.name()),
            fmt::format("The call takes the rows of {} to be {} bytes apart, but its pitch is {}.",
                        end.name(), grouped(end.pitchBytes), grouped(allocation.rows.pitchBytes)),
            "Each pitch follows its own pointer in the call. Pass the one that the allocation "
            "returned.");
    }
    if (copy.extent.slices > 1 && allocation.rows.perSlice != 0 &&
        end.rowsPerSlice * end.pitchBytes %
                (allocation.rows.perSlice * allocation.rows.pitchBytes) !=
            0) {
        return misplacedRows(
            copy, end, fmt::format("{} is given a slice height that is not its own", end.name()),
            fmt::format("The call takes a slice of {} to have {}, but it has {}.", end.name(),
                        counted(end.rowsPerSlice, "row"), grouped(allocation.rows.perSlice)),
            "Pass the cudaPitchedPtr that cudaMalloc3D returned, unchanged.");
    }
    return std::nullopt;
}

} // namespace

std::optional<Report> checkPitches(const Copy& copy) {
    std::optional<Report> report;
    for (const CopyEnd* end : copy.ends()) {
        report = report ? report : checkPitchHoldsWidth(copy, *end);
        report = report ? report : checkOwnPitch(copy, *end);
    }
    return report;
}

} // namespace strideview::runtime

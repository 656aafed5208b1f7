// Copies that step through a pitched block by another distance than its own.

#include "core/base/text.h"
#include "core/check/copy.h"

#include <fmt/core.h>

namespace strideview {
namespace {

std::optional<Report> checkPitchHoldsWidth(const Copy& copy, const CopyEnd& end) {
    if (!copy.pitched || end.pitchBytes >= copy.extent.widthBytes) {
        return std::nullopt;
    }
    return Report{.kind = FindingKind::PitchMismatch,
                  .title = "A pitch is smaller than the width",
                  .message = fmt::format(
                      "The pitch given for {} is {} bytes, but each row is {} bytes wide.",
                      end.name(), grouped(end.pitchBytes), grouped(copy.extent.widthBytes)),
                  .why = "A pitch is the distance from one row to the next in bytes, not in "
                         "elements, so it is never less than the width.",
                  .onGpu = fmt::format("The call returns {} and changes nothing.",
                                       copy.from && copy.rows() > 1 ? "cudaErrorInvalidPitchValue"
                                                                    : "cudaErrorInvalidValue"),
                  .fix = "For packed rows pass columns * sizeof(element); for a pitched block, the "
                         "pitch that its allocation returned.",
                  .spans = end.block != nullptr
                               ? std::vector{Span{end.block, end.offset(), copy.extent.widthBytes}}
                               : std::vector<Span>()};
}

Report misplacedRows(const Copy& copy, const CopyEnd& end, std::string title, std::string message,
                     std::string fix) {
    const MemoryBlock& block = *end.block;
    return {.kind = FindingKind::PitchMismatch,
            .title = std::move(title),
            .message = std::move(message),
            .why = fmt::format(
                "The allocation on {} gave {} rows of {} bytes that start {} bytes apart{}.",
                lineText(block.madeAt), end.name(), grouped(block.widthBytes),
                grouped(block.pitchBytes),
                block.rowsPerSlice != 0
                    ? fmt::format(", {} to a slice", grouped(block.rowsPerSlice))
                    : ""),
            .onGpu = copy.refusedForOverrun()
                         ? "The call returns cudaErrorInvalidValue and changes nothing."
                         : "The call returns cudaSuccess. The first row is right and later ones "
                           "are misplaced or missing.",
            .fix = std::move(fix),
            .spans = {end.span(copy.extent)},
            .related = {block.madeAt}};
}

/// A one-dimensional call that takes the rows to be packed.
bool runsIntoPadding(const Copy& copy, const CopyEnd& end) {
    const MemoryBlock& block = *end.block;
    const std::size_t bytes = copy.bytes();
    const std::size_t column = (end.address - block.address) % block.pitchBytes;
    if (!block.padded() || column + bytes <= block.widthBytes) {
        return false;
    }
    if (bytes == block.widthBytes * (block.bytes / block.pitchBytes)) {
        return true;
    }
    const CopyEnd* other = &end != &copy.to ? &copy.to : copy.from ? &*copy.from : nullptr;
    if (other != nullptr && other->block != nullptr &&
        other->block->pitchBytes == block.pitchBytes) {
        return false;
    }
    if (column + bytes <= block.pitchBytes) {
        return bytes % block.widthBytes == 0 && column + bytes != block.pitchBytes;
    }
    const std::size_t lastRowBytes = (column + bytes) % block.pitchBytes;
    return lastRowBytes != 0 && lastRowBytes != block.widthBytes;
}

std::optional<Report> checkOwnPitch(const Copy& copy, const CopyEnd& end) {
    if (!end.inside() || end.block->pitchBytes == 0) {
        return std::nullopt;
    }
    const MemoryBlock& block = *end.block;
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
    const bool withinRow =
        (end.address - block.address) % block.pitchBytes + end.spanBytes(copy.extent) <=
        block.widthBytes;
    if (copy.rows() > 1 && end.pitchBytes % block.pitchBytes != 0 && !withinRow) {
        return misplacedRows(
            copy, end, fmt::format("{} is given a pitch that is not its own", end.name()),
            fmt::format("The call takes the rows of {} to be {} bytes apart, but its pitch is {}.",
                        end.name(), grouped(end.pitchBytes), grouped(block.pitchBytes)),
            "Each pitch follows its own pointer in the call. Pass the one that the allocation "
            "returned.");
    }
    if (copy.extent.slices > 1 && block.rowsPerSlice != 0 &&
        end.rowsPerSlice * end.pitchBytes % (block.rowsPerSlice * block.pitchBytes) != 0) {
        return misplacedRows(
            copy, end, fmt::format("{} is given a slice height that is not its own", end.name()),
            fmt::format("The call takes a slice of {} to have {}, but it has {}.", end.name(),
                        counted(end.rowsPerSlice, "row"), grouped(block.rowsPerSlice)),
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

} // namespace strideview

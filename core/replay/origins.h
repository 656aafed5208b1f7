#pragma once

#include "core/replay/cells.h"

namespace strideview {

enum class OriginKind : std::uint8_t {
    /// A launch has written the cell, or may have if the trace lacks its coverage.
    Kernel,
    Copy,
    /// A call such as cudaMemset.
    Fill,
    /// Host code has stored it before the step's call.
    HostCode,
    /// A __device__ variable still has the value that it started with.
    InitialValue,
    NeverWritten,
};

/// What has last written a cell.
struct Origin {
    OriginKind kind = OriginKind::NeverWritten;
    Cell cell{};
    std::size_t step = 0;
    /// The line of the call. For host code, the lines that may have made the store, if any is
    /// known.
    std::vector<SourcePlace> places{};
    /// For a copy, the cell that it has read. Its allocation is noBlock if the trace has none.
    Cell source{};
    /// For a kernel, the thread that wrote it, if the launch's coverage tells.
    std::optional<std::uint64_t> thread{};
};

/// Finds what has last written a cell up to a moment. With Moment::rowsDone at 0, the step's own
/// call is left out.
Origin originOf(const Trace& trace, const Cell& cell, Moment moment);
/// Follows copies back. The first entry is for the cell itself, and the last is no copy unless its
/// source is unknown.
std::vector<Origin> originsOf(const Trace& trace, const Cell& cell, Moment moment);
/// "copied from hA[3][10] by cudaMemcpy on line 30, step 5"
std::string originText(const Trace& trace, const Origin& origin);

/// A cell, and the step of the launch that has written it.
struct WrittenCell {
    Cell cell;
    std::size_t step = 0;
};

/// The first cell in which any launch has left a NaN, as far as the trace has recorded contents.
std::optional<WrittenCell> firstNaN(const Trace& trace, const Progress& progress = {});

} // namespace strideview

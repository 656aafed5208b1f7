#pragma once

#include "app/jobs/workload.h"
#include "core/trace/trace_writer.h"
#include "kernels/backend.h"

namespace strideview {

/// A recorded table costs ten steps for each of its slots.
inline constexpr std::size_t maxRecordedSlots = 100'000;

struct RunRequest {
    /// Each one gets its own copy of the matrix, and they are all live at once.
    std::vector<Layout> layouts;
    Kernel kernel = Kernel::Copy;
    /// Of a kernel that sweeps; with a tolerance, the most that are made.
    std::size_t iterations = 1;
    std::optional<double> tolerance{};
    bool keepResult = true;
    /// Of `rotate`, in degrees anticlockwise.
    double angle = 0;

    bool operator==(const RunRequest&) const = default;
};

struct TraceTarget {
    std::string title;
    TraceWriter::Sink sink;
};

/// With several layouts, the figures are the last one's.
struct RunOutcome {
    std::optional<Matrix> result;
    /// Of the input, in a pitched layout.
    std::optional<std::size_t> pitchBytes;
    std::size_t iterations = 0;
    /// The last mean absolute change per cell, if there was a tolerance.
    std::optional<double> residual;
    /// The same whether or not they are recorded.
    std::size_t steps = 0;
    /// The step, from 0, that completes the uploads.
    std::size_t uploadedStep = 0;
    std::vector<std::string> notes;
};

/// Uploads, runs the kernel, downloads and frees, as a CUDA program would; and records that, if
/// there is a target.
RunOutcome runMatrix(std::shared_ptr<const Matrix> matrix, const RunRequest& request,
                     const Backend& backend, const std::optional<TraceTarget>& target = {},
                     const Progress& progress = {});

} // namespace strideview

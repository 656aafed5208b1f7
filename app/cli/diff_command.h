#pragma once

#include "app/cli/reporting.h"
#include "app/jobs/own_kernel/mismatches.h"
#include "core/formats/matrix_file.h"

// What `diff` and `run --reference` have in common.

namespace strideview {

/// The cells of a matrix, and what they come to against a reference.
struct DiffReport {
    Mismatches mismatches;
    /// The matrix is a picture in the order of its file: rows, columns, channels.
    bool channelsLast = false;
    std::vector<std::string> notes{};

    [[nodiscard]] Json json() const;
    [[nodiscard]] std::string text() const;
};

/// Reads a matrix that is to be compared. A picture has its channels as slices.
LoadedMatrix loadComparable(const std::string& path, const Options& options, bool withReading);

/// A picture is compared with its channels last, as files have them, whichever way round the
/// reference has them.
DiffReport compareWithReference(const Matrix& matrix, bool colour, const Matrix& reference,
                                const Options& options);

} // namespace strideview

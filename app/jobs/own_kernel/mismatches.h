#pragma once

#include "core/base/progress.h"
#include "core/matrix/matrix.h"
#include "kernels/inspect/tallies.h"

#include <optional>

namespace strideview {

/// How a matrix differs from its reference, by the rule of the Live view.
struct Mismatches {
    Shape shape;
    std::size_t elements = 0;
    std::size_t count = 0;
    /// Of all cells, also those within the tolerance. It is infinite if a NaN or an infinity stands
    /// against something else.
    double largestDifference = 0;
    // These four mean something only if there are mismatches.
    CellIndex first{};
    CellIndex worst{};
    /// The corners of the smallest box that holds every mismatch.
    CellIndex boxStart{};
    CellIndex boxEnd{};
    /// If every mismatch is within a few units in the last place, this relative tolerance accepts
    /// them all.
    std::optional<double> roundingTolerance{};
};

/// Throws an Error if the two do not have the same cells.
Mismatches mismatchesOf(const Matrix& matrix, const Matrix& reference, const Tolerance& tolerance,
                        const Progress& progress = {});

/// What a device has found. It gives no roundingTolerance.
Mismatches mismatchesOf(const FlawTally& flaws, const Shape& shape, std::size_t elements);

/// "766 of 120,000 cells differ, by up to 0.5, in rows 298 to 299 and columns 0 to 399". `axes`
/// are the words for a slice, a row and a column.
std::string summaryOf(const Mismatches& mismatches,
                      const std::array<const char*, 3>& axes = {"slice", "row", "column"});

} // namespace strideview

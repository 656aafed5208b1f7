#pragma once

#include "core/matrix/matrix.h"

namespace strideview {

/// How many entries of a sparse matrix are handled at a time.
inline constexpr std::size_t sparseBatch = 65536;

/// Adds the i-th element of `values` to the cell in rows[i] and columns[i], so that repeated
/// entries are summed, as SciPy does. Throws an Error for one that is outside the matrix.
/// Rows are counted on through the slices.
void addEntries(Matrix& matrix, std::span<const std::int64_t> rows,
                std::span<const std::int64_t> columns, const std::byte* values);

} // namespace strideview

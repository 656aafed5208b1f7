#pragma once

#include "core/layout/placed_blocks.h"
#include "core/matrix/matrix.h"

namespace strideview {

/// A view of a matrix as it lies, for uploads and downloads without a HostMatrix in between.
MatrixView viewOf(const Matrix& matrix);

/// A matrix as a program that uses a layout would hold it on the host: a table of malloc'd rows
/// for `jagged`, a table into one block for `jagged-slab`, a table of slices for `stacked`,
/// otherwise one packed block.
class HostMatrix {
public:
    /// Never-written memory, unless `contents` gives a matrix of the placement's shape and type.
    HostMatrix(Runtime& runtime, const Placement& placement, const std::string& name,
               std::optional<ArrayId> array, const Matrix* contents = nullptr);

    [[nodiscard]] MatrixView view() const;
    [[nodiscard]] Matrix gather() const;

private:
    Placement m_placement;
    PlacedBlocks m_blocks;
};

} // namespace strideview

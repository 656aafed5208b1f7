#include "core/layout/host_matrix.h"

#include <algorithm>

namespace strideview {

MatrixView viewOf(const Matrix& matrix) {
    MatrixView view = Placement{Layout::Flat, matrix.shape(), matrix.type()}.view(
        const_cast<std::byte*>(matrix.bytes().data()),
        matrix.shape().columns * elementBytes(matrix.type()));
    if (matrix.isRagged()) {
        view.addressing = Addressing::PackedRows;
        view.starts = matrix.rowStarts().data();
    }
    return view;
}

HostMatrix::HostMatrix(Runtime& runtime, const Placement& placement, const std::string& name,
                       std::optional<ArrayId> array, const Matrix* contents)
    : m_placement(placement) {
    placement.checkLimits();
    if (placement.layout == Layout::StackedTexture) {
        m_placement.layout = Layout::StackedPitched;
    }
    m_blocks = PlacedBlocks(runtime, m_placement, Allocator::Host, name, name, array,
                            contents != nullptr ? contents->bytes().data() : nullptr);
}

MatrixView HostMatrix::view() const {
    const Buffer& base = m_placement.hasTable() ? m_blocks.table : m_blocks.pieces.front();
    MatrixView view = m_placement.view(base.pointer(),
                                       m_placement.shape.columns * elementBytes(m_placement.type));
    view.starts = m_placement.isRagged() ? m_placement.rowStarts->data() : nullptr;
    return view;
}

Matrix HostMatrix::gather() const {
    Matrix matrix = m_placement.blankMatrix();
    std::byte* to = matrix.bytes().data();
    for (std::size_t piece = 0; piece < m_blocks.pieces.size(); ++piece) {
        to = std::copy_n(static_cast<const std::byte*>(m_blocks.pieces[piece].pointer()),
                         m_placement.pieceBytes(piece), to);
    }
    return matrix;
}

} // namespace strideview

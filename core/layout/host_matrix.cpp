#include "core/layout/host_matrix.h"

#include <cstring>

namespace strideview {

MatrixView viewOf(const Matrix& matrix) {
    return Placement{Layout::Flat, matrix.shape(), matrix.type()}.view(
        const_cast<std::byte*>(matrix.bytes().data()),
        matrix.shape().columns * elementBytes(matrix.type()));
}

HostMatrix::HostMatrix(Runtime& runtime, const Placement& placement, const std::string& name,
                       std::optional<ArrayId> array, const Matrix* contents)
    : m_placement(placement) {
    placement.checkLimits();
    if (placement.hasTable()) {
        m_table = runtime.allocate(Allocator::Host, placement.tableLabel(name));
    }
    auto* slots = static_cast<void**>(m_table.pointer());
    const std::size_t bytes = placement.pieceBytes();
    m_pieces.reserve(placement.pieceCount());
    for (std::size_t piece = 0; piece < placement.pieceCount(); ++piece) {
        m_pieces.push_back(runtime.allocate(Allocator::Host,
                                            placement.pieceLabel(name, piece, array),
                                            slots != nullptr ? slots + piece : nullptr));
        if (contents != nullptr) {
            std::memcpy(m_pieces.back().pointer(), &contents->bytes()[piece * bytes], bytes);
            runtime.hostWrote(m_pieces.back().pointer(), bytes);
        }
    }
}

MatrixView HostMatrix::view() const {
    const Buffer& base = m_placement.hasTable() ? m_table : m_pieces.front();
    return m_placement.view(base.pointer(), m_pieces.front().pitchBytes());
}

Matrix HostMatrix::gather() const {
    Matrix matrix(m_placement.shape, m_placement.type);
    const std::size_t bytes = m_placement.pieceBytes();
    for (std::size_t piece = 0; piece < m_pieces.size(); ++piece) {
        std::memcpy(&matrix.bytes()[piece * bytes], m_pieces[piece].pointer(), bytes);
    }
    return matrix;
}

} // namespace strideview

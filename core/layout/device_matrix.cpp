#include "core/layout/device_matrix.h"

#include "core/base/error.h"

namespace strideview {

DeviceMatrix::DeviceMatrix(Runtime& runtime, const Placement& placement, const DeviceNames& names)
    : m_runtime(&runtime), m_placement(placement) {
    placement.checkLimits();
    if (placement.hasTable()) {
        m_hostTable = runtime.allocate(Allocator::Host, placement.tableLabel(names.pointers));
    }
    auto* slots = static_cast<void**>(m_hostTable.pointer());
    const std::size_t count = placement.pieceCount();
    m_pieces.reserve(count);
    for (std::size_t piece = 0; piece < count; ++piece) {
        m_pieces.push_back(runtime.allocate(allocatorOf(placement.layout),
                                            placement.pieceLabel(names.device, piece, names.array),
                                            slots != nullptr ? slots + piece : nullptr));
    }
    if (placement.hasTable()) {
        m_table = runtime.allocate(Allocator::Linear, placement.tableLabel(names.device));
        runtime.copy(m_table.pointer(), m_hostTable.pointer(), count * sizeof(void*),
                     CopyKind::HostToDevice);
    }
}

void DeviceMatrix::upload(const MatrixView& host) {
    transfer(host, CopyKind::HostToDevice);
}

void DeviceMatrix::download(const MatrixView& host) const {
    transfer(host, CopyKind::DeviceToHost);
}

void DeviceMatrix::transfer(const MatrixView& host, CopyKind kind) const {
    const Shape& shape = m_placement.shape;
    const std::size_t rowBytes = shape.columns * elementBytes(m_placement.type);
    if (host.slices != shape.slices || host.rows != shape.rows || host.columns != shape.columns ||
        host.pitchBytes != rowBytes ||
        (host.addressing != Addressing::Strided && host.addressing != view().addressing)) {
        throw Error("the host matrix does not have the device matrix's shape, type and packing");
    }

    CopyCall call{1, {}, {}, {m_placement.pieceBytes()}, kind};
    if (allocatorOf(m_placement.layout) == Allocator::Pitched) {
        call = {2, {}, {}, {rowBytes, shape.totalRows()}, kind};
    } else if (allocatorOf(m_placement.layout) == Allocator::Pitched3D) {
        call = {3, {}, {}, {rowBytes, shape.rows, shape.slices}, kind};
    }
    const std::size_t width = call.extent.widthBytes;
    for (std::size_t piece = 0; piece < m_pieces.size(); ++piece) {
        const CellIndex first = m_placement.firstCellOf(piece);
        const Buffer& buffer = m_pieces[piece];
        call.from = {host.row<char>(first.slice, first.row), width, width, call.extent.rows};
        call.to = {buffer.pointer(), std::max(buffer.pitchBytes(), width), width, call.extent.rows};
        if (kind == CopyKind::DeviceToHost) {
            std::swap(call.from, call.to);
        }
        m_runtime->copy(call);
    }
}

void DeviceMatrix::read(CellIndex first, std::size_t count, void* to) const {
    const std::size_t row = first.slice * m_placement.shape.rows + first.row;
    const std::size_t rowsPerPiece = m_placement.pieceShape().totalRows();
    const Buffer& piece = m_pieces.at(row / rowsPerPiece);
    const std::size_t bytes = elementBytes(m_placement.type);
    const std::size_t offset = row % rowsPerPiece * piece.pitchBytes() + first.column * bytes;
    m_runtime->copy(to, static_cast<const char*>(piece.pointer()) + offset, count * bytes,
                    CopyKind::DeviceToHost);
}

MatrixView DeviceMatrix::view() const {
    const Buffer& base = m_placement.hasTable() ? m_table : m_pieces.front();
    return m_placement.view(base.pointer(), m_pieces.front().pitchBytes());
}

std::vector<const void*> DeviceMatrix::pieces() const {
    std::vector<const void*> pointers;
    pointers.reserve(m_pieces.size());
    for (const Buffer& piece : m_pieces) {
        pointers.push_back(piece.pointer());
    }
    return pointers;
}

} // namespace strideview

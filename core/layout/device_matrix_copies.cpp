// The copies between a DeviceMatrix and other memory.

#include "core/base/error.h"
#include "core/layout/device_matrix.h"
#include "core/layout/host_matrix.h"

#include <algorithm>

namespace strideview {
namespace {

/// Whether the rows of a table follow each other in one allocation.
bool liesPacked(const MatrixView& host, const Placement& placement) {
    const std::size_t bytes = elementBytes(placement.type);
    std::uintptr_t next = 0;
    for (std::size_t row = 0; row < placement.shape.totalRows(); ++row) {
        if (const std::size_t length = placement.rowLength(row); length > 0) {
            const auto start = reinterpret_cast<std::uintptr_t>(host.row<char>(0, row));
            if (next != 0 && start != next) {
                return false;
            }
            next = start + length * bytes;
        }
    }
    return true;
}

/// Where a piece starts in `matrix`: at its first row that is not empty.
char* startOf(const MatrixView& matrix, CellIndex first) {
    while (matrix.starts != nullptr && matrix.columnsOf(first.row) == 0) {
        ++first.row;
    }
    return matrix.row<char>(first.slice, first.row);
}

} // namespace

void DeviceMatrix::upload(const MatrixView& host) {
    requireSameMatrix(host);
    transfer(*m_runtime, host, CopyKind::HostToDevice);
}

void DeviceMatrix::download(const MatrixView& host) const {
    requireSameMatrix(host);
    transfer(*m_runtime, host, CopyKind::DeviceToHost);
}

Matrix DeviceMatrix::download() const {
    Matrix matrix = m_placement.blankMatrix();
    download(viewOf(matrix));
    return matrix;
}

void DeviceMatrix::refill(Runtime& runtime, const MatrixView& block) {
    const Shape& shape = m_placement.shape;
    if (m_placement.layout != Layout::StackedTexture || block.addressing != Addressing::Strided ||
        block.slices != shape.slices || block.rows != shape.rows ||
        block.columns != shape.columns) {
        throw Error("only CUDA arrays are refilled, and only from one allocation of their shape");
    }
    transfer(runtime, block, CopyKind::DeviceToDevice);
}

void DeviceMatrix::requireSameMatrix(const MatrixView& host) const {
    const Shape& shape = m_placement.shape;
    const auto sameRows = [&] {
        return m_placement.isRagged()
                   ? host.starts != nullptr && std::equal(m_placement.rowStarts->begin(),
                                                          m_placement.rowStarts->end(), host.starts)
                   : !host.isRagged();
    };
    const auto samePacking = [&] {
        return host.addressing == Addressing::Strided ||
               host.addressing == Addressing::PackedRows ||
               (host.addressing == addressingOf(m_placement.layout) &&
                (m_placement.layout != Layout::JaggedSlab || liesPacked(host, m_placement)));
    };
    if (host.slices != shape.slices || host.rows != shape.rows || host.columns != shape.columns ||
        host.pitchBytes != shape.columns * elementBytes(m_placement.type) || !sameRows() ||
        !samePacking()) {
        throw Error("the host matrix does not have the device matrix's shape, type and packing");
    }
}

void DeviceMatrix::transfer(Runtime& runtime, const MatrixView& other, CopyKind kind) const {
    const Allocator allocator = allocatorOf(m_placement.layout);
    const std::size_t bytes = elementBytes(m_placement.type);
    const bool outwards = kind == CopyKind::DeviceToHost;
    for (std::size_t piece = 0; piece < m_blocks.pieces.size(); ++piece) {
        const Buffer& buffer = m_blocks.pieces[piece];
        if (buffer.pointer() == nullptr) {
            continue;
        }
        const Shape shape = m_placement.pieceShape(piece);
        CopyCall call{3, {}, {}, {shape.columns * bytes, shape.rows, shape.slices}, kind};
        if (allocator == Allocator::Linear) {
            call = {1, {}, {}, {shape.elements() * bytes}, kind};
        } else if (allocator == Allocator::Pitched) {
            call = {2, {}, {}, {shape.columns * bytes, shape.totalRows()}, kind};
        } else if (allocator == Allocator::LayeredArray) {
            call.array = ArrayEnd{!outwards, bytes};
        }
        const std::size_t width = call.extent.widthBytes;
        call.from = {startOf(other, m_placement.firstCellOf(piece)),
                     allocator == Allocator::Linear ? width : other.pitchBytes, width,
                     call.extent.rows};
        call.to = {buffer.pointer(), std::max(buffer.pitchBytes(), width), width, call.extent.rows};
        if (outwards) {
            std::swap(call.from, call.to);
        }
        runtime.copy(call);
    }
}

void DeviceMatrix::read(CellIndex first, std::size_t count, void* to) const {
    if (m_placement.layout == Layout::StackedTexture) {
        readArray(first, 1, count, to, CopyKind::DeviceToHost);
        return;
    }
    const std::size_t row = first.slice * m_placement.shape.rows + first.row;
    const std::size_t rowsPerPiece = m_placement.pieceShape().totalRows();
    const Buffer& piece = m_blocks.pieces.at(row / rowsPerPiece);
    const std::size_t bytes = elementBytes(m_placement.type);
    std::size_t offset = row % rowsPerPiece * piece.pitchBytes();
    if (m_placement.isRagged()) {
        const std::size_t length = m_placement.rowStarts->at(row + 1) - m_placement.rowStart(row);
        count = std::min(count, length - std::min(length, first.column));
        offset = m_placement.layout == Layout::JaggedSlab ? m_placement.rowStart(row) * bytes : 0;
    }
    if (count > 0) {
        m_runtime->copy(to,
                        static_cast<const char*>(piece.pointer()) + offset + first.column * bytes,
                        count * bytes, CopyKind::DeviceToHost);
    }
}

void DeviceMatrix::readArray(CellIndex first, std::size_t rows, std::size_t columns, void* to,
                             CopyKind kind) const {
    const Buffer& array = m_blocks.pieces.at(first.slice / layersPerTexture);
    const std::size_t bytes = elementBytes(m_placement.type);
    const std::size_t width = columns * bytes;
    m_runtime->copy(
        {3,
         {to, width, width, rows},
         {array.pointer(), array.pitchBytes(), array.pitchBytes(), m_placement.shape.rows},
         {width, rows},
         kind,
         ArrayEnd{false, bytes, {first.column, first.row, first.slice % layersPerTexture}}});
}

} // namespace strideview

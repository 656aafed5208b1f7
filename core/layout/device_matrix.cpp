#include "core/layout/device_matrix.h"

#include "core/base/error.h"

#include <fmt/core.h>

namespace strideview {

DeviceMatrix::DeviceMatrix(Runtime& runtime, const Placement& placement, const DeviceNames& names,
                           const DeviceMatrix* sameRows)
    : m_runtime(&runtime), m_placement(placement) {
    placement.checkLimits();
    m_blocks = PlacedBlocks(runtime, placement, allocatorOf(placement.layout), names.device,
                            names.pointers, names.array);
    if (placement.hasTable()) {
        const BlockLabel label = placement.tableLabel(names.device);
        m_table = runtime.allocate(Allocator::Linear, label);
        runtime.copy(m_table.pointer(), m_blocks.table.pointer(), label.extent().widthBytes,
                     CopyKind::HostToDevice);
    }
    if (sameRows != nullptr && sameRows->m_placement.rowStarts == placement.rowStarts) {
        m_lengths = sameRows->m_lengths;
    } else if (placement.isRagged()) {
        uploadLengths(names.lengths);
    }
}

DeviceMatrix::~DeviceMatrix() {
    // As a program would: first what the tables lead to.
    m_blocks.textures.clear();
    m_blocks.pieces.clear();
    m_table = {};
}

void DeviceMatrix::uploadLengths(std::optional<ArrayId> array) {
    const std::size_t rows = m_placement.shape.rows;
    const std::size_t bytes = rows * sizeof(std::uint32_t);
    BlockLabel label{"h_lengths", ElementType::UInt32, Shape::vector(rows)};
    if (array) {
        label.origin = ArrayElement{*array};
    }
    label.purpose = "A pointer does not say where its row ends, so the rows' lengths are listed in "
                    "an array of their own.";
    RowLengths lengths;
    lengths.host = m_runtime->allocate(Allocator::Host, label);
    auto* values = static_cast<std::uint32_t*>(lengths.host.pointer());
    for (std::size_t row = 0; row < rows; ++row) {
        values[row] = static_cast<std::uint32_t>(m_placement.rowLength(row));
    }
    m_runtime->hostWrote(values, bytes);
    lengths.device = m_runtime->allocate(
        Allocator::Linear, {"d_lengths", label.type, label.shape, false, label.origin});
    m_runtime->copy(lengths.device.pointer(), values, bytes, CopyKind::HostToDevice);
    m_lengths = std::make_shared<const RowLengths>(std::move(lengths));
}

MatrixView DeviceMatrix::view() const {
    const Buffer& first = m_blocks.pieces.front();
    const std::size_t rowBytes = m_placement.shape.columns * elementBytes(m_placement.type);
    MatrixView view =
        m_placement.view((m_placement.hasTable() ? m_table : first).pointer(),
                         isPitched(m_placement.layout) ? first.pitchBytes() : rowBytes);
    if (m_lengths) {
        view.lengths = static_cast<const std::uint32_t*>(m_lengths->device.pointer());
    }
    return view;
}

MatrixView DeviceMatrix::sliceView(std::size_t slice) const {
    MatrixView one = view();
    if (slice >= one.slices) {
        throw Error(fmt::format("there is no slice {}: the last is {}", slice, one.slices - 1));
    }
    one.slices = 1;
    if (one.addressing == Addressing::TextureTable) {
        if (m_staging.pointer() == nullptr) {
            m_staging =
                m_runtime->allocate(Allocator::Linear, {"d_slice", m_placement.type,
                                                        Shape::matrix(one.rows, one.columns)});
        }
        readArray({slice}, one.rows, one.columns, m_staging.pointer(), CopyKind::DeviceToDevice);
        one.addressing = Addressing::Strided;
        one.base = m_staging.pointer();
        return one;
    }
    const std::size_t sliceBytes = one.addressing == Addressing::Strided ? one.rows * one.pitchBytes
                                   : one.addressing == Addressing::RowTable
                                       ? one.rows * sizeof(void*)
                                       : sizeof(void*);
    one.base = static_cast<char*>(one.base) + slice * sliceBytes;
    return one;
}

std::vector<const void*> DeviceMatrix::pieces() const {
    std::vector<const void*> pointers;
    pointers.reserve(m_blocks.pieces.size());
    for (const Buffer& piece : m_blocks.pieces) {
        if (piece.pointer() != nullptr) {
            pointers.push_back(piece.pointer());
        }
    }
    return pointers;
}

} // namespace strideview

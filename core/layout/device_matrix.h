#pragma once

#include "core/layout/placed_blocks.h"
#include "core/matrix/matrix.h"

namespace strideview {

/// What a trace calls the blocks of a DeviceMatrix.
struct DeviceNames {
    /// The block, or the table on the device.
    std::string device = "d_a";
    /// The host's copy of that table.
    std::string pointers = "h_ptrs";
    std::optional<ArrayId> array{};
    /// What the row lengths of a ragged list are part of.
    std::optional<ArrayId> lengths{};
};

/// Owns a matrix in device memory. If an allocation fails, those before it are freed.
class DeviceMatrix {
public:
    /// For a ragged list, take the placement from placementOf(). Its row lengths go to the device
    /// too, unless it shares those of `sameRows`.
    DeviceMatrix(Runtime& runtime, const Placement& placement, const DeviceNames& names = {},
                 const DeviceMatrix* sameRows = nullptr);
    DeviceMatrix(DeviceMatrix&&) = default;
    DeviceMatrix& operator=(DeviceMatrix&&) = default;
    ~DeviceMatrix();

    /// `host` has this shape, and is packed wherever this layout has one block: viewOf() any
    /// Matrix is, and so is a HostMatrix of the same layout.
    void upload(const MatrixView& host);
    void download(const MatrixView& host) const;
    [[nodiscard]] Matrix download() const;
    /// Fetches `count` neighbouring elements of one row. What lies past the end of a ragged row is
    /// left as it is in `to`.
    void read(CellIndex first, std::size_t count, void* to) const;
    /// Fills the CUDA arrays of `stacked-texture` from one block on the device, of the same shape
    /// and type, making its calls through `runtime`.
    void refill(Runtime& runtime, const MatrixView& block);

    [[nodiscard]] const Placement& placement() const { return m_placement; }
    /// Holds device pointers: for kernels only.
    [[nodiscard]] MatrixView view() const;
    /// A view of one slice, as slice 0, that row() can index in every layout. A texture's slice is
    /// copied to a block on the device, which the next call overwrites.
    [[nodiscard]] MatrixView sliceView(std::size_t slice) const;
    /// The blocks, or CUDA arrays, that hold elements.
    [[nodiscard]] std::vector<const void*> pieces() const;

private:
    struct RowLengths {
        Buffer host;
        Buffer device;
    };

    void uploadLengths(std::optional<ArrayId> array);
    void requireSameMatrix(const MatrixView& host) const;
    /// `other` is the source unless `kind` is DeviceToHost.
    void transfer(Runtime& runtime, const MatrixView& other, CopyKind kind) const;
    /// From one slice of a CUDA array, to rows that lie packed.
    void readArray(CellIndex first, std::size_t rows, std::size_t columns, void* to,
                   CopyKind kind) const;

    Runtime* m_runtime;
    Placement m_placement;
    std::shared_ptr<const RowLengths> m_lengths;
    mutable Buffer m_staging;
    Buffer m_table;
    /// The host cannot read the device's table, and needs the addresses to copy and to free.
    PlacedBlocks m_blocks;
};

} // namespace strideview

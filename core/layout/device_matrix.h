#pragma once

#include "core/device/runtime.h"
#include "core/layout/layout.h"

namespace strideview {

/// What a trace calls the blocks of a DeviceMatrix.
struct DeviceNames {
    /// The block, or the table on the device.
    std::string device = "d_a";
    /// The host's copy of that table.
    std::string pointers = "h_ptrs";
    std::optional<ArrayId> array{};
};

/// Owns a matrix in device memory. If an allocation fails, those before it are freed.
class DeviceMatrix {
public:
    DeviceMatrix(Runtime& runtime, const Placement& placement, const DeviceNames& names = {});

    /// `host` has this shape, and is packed wherever this layout has one block: viewOf() any
    /// Matrix is, and so is a HostMatrix of the same layout.
    void upload(const MatrixView& host);
    void download(const MatrixView& host) const;
    /// Fetches `count` neighbouring elements of one row.
    void read(CellIndex first, std::size_t count, void* to) const;

    [[nodiscard]] const Placement& placement() const { return m_placement; }
    /// Holds device pointers: for kernels only.
    [[nodiscard]] MatrixView view() const;
    /// The blocks that hold elements.
    [[nodiscard]] std::vector<const void*> pieces() const;

private:
    void transfer(const MatrixView& host, CopyKind kind) const;

    Runtime* m_runtime;
    Placement m_placement;
    /// The host cannot read the device's table, and needs the addresses to copy and to free.
    Buffer m_hostTable;
    Buffer m_table;
    /// Declared last, so freed first.
    std::vector<Buffer> m_pieces;
};

} // namespace strideview

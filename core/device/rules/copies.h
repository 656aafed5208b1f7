#pragma once

#include "core/base/sizes.h"
#include "core/device/device.h"

// Which copies and memsets the CUDA runtime refuses, and how it moves the bytes of the others. A
// call in one or two dimensions is treated as one in three, with a single row or a single slice.

namespace strideview::rules {

/// The sort of memory that a pointer given to a copy or a memset points into.
enum class Memory : std::uint8_t {
    /// Ordinary host memory. The runtime does not know its bounds, and so cannot check them.
    Pageable,
    /// Device, managed, pinned or registered memory, whose bounds the runtime knows and checks.
    Cuda,
    /// The pointer is null or points to nothing.
    Unmapped,
};

/// The source or the destination of a copy, or the destination of a memset.
struct Operand {
    Memory memory = Memory::Unmapped;
    /// Where this process keeps the allocation, and its size. The size is 0 for one that has been
    /// freed, and tooLarge for host memory whose bounds nobody knows.
    std::byte* storage = nullptr;
    std::size_t storageBytes = 0;
    /// The distance from `storage` to the operand's first byte. It wraps round for a pointer to
    /// before the allocation.
    std::size_t offset = 0;
    std::size_t pitchBytes = 0;
    std::size_t rowsPerSlice = 1;

    /// How many of the `bytes` that start `distance` past the operand's first byte lie in the
    /// allocation. The answer is 0 if the first of them does not.
    [[nodiscard]] std::size_t bytesWithin(std::size_t distance, std::size_t bytes) const;
    /// The distance from the operand's first byte to the start of a row.
    [[nodiscard]] std::size_t distanceTo(std::size_t slice, std::size_t row) const {
        return (slice * rowsPerSlice + row) * pitchBytes;
    }
};

enum class Role : std::uint8_t { Source, Destination };

/// Whether the kind says that this operand is on the device. cudaMemcpyDefault says nothing.
constexpr bool saysDevice(CopyKind kind, Role role) {
    return kind == CopyKind::DeviceToDevice ||
           kind == (role == Role::Source ? CopyKind::DeviceToHost : CopyKind::HostToDevice);
}

/// Whether the kind says that this operand is on the host. The runtime refuses such a kind for a
/// device variable or a CUDA array.
constexpr bool saysHost(CopyKind kind, Role role) {
    return kind == CopyKind::HostToHost ||
           kind == (role == Role::Source ? CopyKind::HostToDevice : CopyKind::DeviceToHost);
}

constexpr bool isEmpty(Extent extent) {
    return extent.widthBytes == 0 || extent.rows == 0 || extent.slices == 0;
}

/// The distance from the first byte that a call touches in one operand to just past the last.
std::size_t spanBytes(Extent extent, std::size_t pitchBytes, std::size_t rowsPerSlice);

/// The status of a copy whose rows are wider than one of its pitches.
constexpr Status narrowPitchStatus(Extent extent) {
    return extent.rows > 1 || extent.slices > 1 ? Status::InvalidPitchValue : Status::InvalidValue;
}

/// The status that the runtime returns for this cudaMemcpy, cudaMemcpy2D or cudaMemcpy3D.
Status checkCopy(const Operand& to, const Operand& from, Extent extent, CopyKind kind);
/// The status that the runtime returns for this cudaMemset, cudaMemset2D or cudaMemset3D.
Status checkMemset(const Operand& to, Extent extent);

/// Calls `visit(slice, row)` for each row of the extent in order, until it returns false.
template <class Visit>
void forEachRow(Extent extent, const Visit& visit) {
    for (std::size_t slice = 0; slice < extent.slices && !isEmpty(extent); ++slice) {
        for (std::size_t row = 0; row < extent.rows; ++row) {
            if (!visit(slice, row)) {
                return;
            }
        }
    }
}

/// Carries out a copy that has passed its check. A real runtime would run past the end of pageable
/// memory; here, where its bounds are known, reads outside them give zeros and writes are dropped.
void copyRows(const Operand& to, const Operand& from, Extent extent);
/// Carries out a memset that has passed its check.
void fillRows(const Operand& to, int byte, Extent extent);

} // namespace strideview::rules

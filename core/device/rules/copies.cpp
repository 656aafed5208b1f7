#include "core/device/rules/copies.h"

#include <algorithm>
#include <cstring>

namespace strideview::rules {
namespace {

/// A slice must have room for the rows, or they would run on into the next slice. A call that
/// touches only one slice may leave its height at 0.
bool slicesHoldRows(const Operand& operand, Extent extent) {
    return extent.rows <= operand.rowsPerSlice || (extent.slices == 1 && operand.rowsPerSlice == 0);
}

/// The runtime looks up every pointer. It accepts its own memory on either side of any kind of
/// copy, and pageable memory only where the call does not ask for device memory.
bool isAccessible(const Operand& operand, Extent extent, bool mustBeDevice) {
    if (operand.memory != Memory::Cuda) {
        return operand.memory == Memory::Pageable && !mustBeDevice;
    }
    const std::size_t span = spanBytes(extent, operand.pitchBytes, operand.rowsPerSlice);
    return operand.bytesWithin(0, span) == span;
}

std::byte* bytesAt(const Operand& operand, std::size_t distance) {
    return operand.storage + (operand.offset + distance);
}

} // namespace

std::size_t Operand::bytesWithin(std::size_t distance, std::size_t bytes) const {
    const std::size_t start = offset + distance;
    return start < storageBytes ? std::min(bytes, storageBytes - start) : 0;
}

std::size_t spanBytes(Extent extent, std::size_t pitchBytes, std::size_t rowsPerSlice) {
    const std::size_t lastRow =
        saturatingAdd(saturatingMultiply(extent.slices - 1, rowsPerSlice), extent.rows - 1);
    return saturatingAdd(saturatingMultiply(lastRow, pitchBytes), extent.widthBytes);
}

Status checkCopy(const Operand& to, const Operand& from, Extent extent, CopyKind kind) {
    if (kind > CopyKind::Default) {
        return Status::InvalidMemcpyDirection;
    }
    if (isEmpty(extent)) {
        return Status::Success;
    }
    for (const Operand* operand : {&from, &to}) {
        if (extent.widthBytes > operand->pitchBytes) {
            return narrowPitchStatus(extent);
        }
        if (!slicesHoldRows(*operand, extent)) {
            return extent.slices > 1 ? Status::InvalidPitchValue : Status::InvalidValue;
        }
    }
    return isAccessible(to, extent, saysDevice(kind, Role::Destination)) &&
                   isAccessible(from, extent, saysDevice(kind, Role::Source))
               ? Status::Success
               : Status::InvalidValue;
}

Status checkMemset(const Operand& to, Extent extent) {
    const bool accepted =
        isEmpty(extent) || (extent.widthBytes <= to.pitchBytes && slicesHoldRows(to, extent) &&
                            isAccessible(to, extent, true));
    return accepted ? Status::Success : Status::InvalidValue;
}

void copyRows(const Operand& to, const Operand& from, Extent extent) {
    forEachRow(extent, [&](std::size_t slice, std::size_t row) {
        const std::size_t target = to.distanceTo(slice, row);
        const std::size_t source = from.distanceTo(slice, row);
        const std::size_t bytes = to.bytesWithin(target, extent.widthBytes);
        const std::size_t read = from.bytesWithin(source, bytes);
        if (read > 0) {
            std::memmove(bytesAt(to, target), bytesAt(from, source), read);
        }
        if (bytes > read) {
            std::memset(bytesAt(to, target) + read, 0, bytes - read);
        }
        return bytes > 0;
    });
}

void fillRows(const Operand& to, int byte, Extent extent) {
    forEachRow(extent, [&](std::size_t slice, std::size_t row) {
        std::memset(bytesAt(to, to.distanceTo(slice, row)), byte, extent.widthBytes);
        return true;
    });
}

} // namespace strideview::rules

#include "core/device/rules/arrays.h"

#include <bit>

namespace strideview::rules {

Operand Array::operandAt(TexelIndex first) const {
    const std::size_t offset =
        (first.layer * extent.rows + first.row) * rowBytes() + first.column * texelBytes;
    return {Memory::Cuda, storage, bytes(), offset, rowBytes(), extent.rows};
}

Status checkNewArray(ArrayKind kind, std::size_t texelBytes, TexelExtent extent) {
    // A texel has one, two or four channels, each of one, two or four bytes.
    if (!std::has_single_bit(texelBytes) || texelBytes > 16) {
        return Status::InvalidChannelDescriptor;
    }
    const TexelExtent limit =
        kind == ArrayKind::Layered  ? TexelExtent{maxArraySide, maxArraySide, maxArrayLayers}
        : kind == ArrayKind::Volume ? TexelExtent{maxVolumeSide, maxVolumeSide, maxVolumeSide}
                                    : TexelExtent{maxImageColumns, maxImageRows, 1};
    const auto within = [](std::size_t size, std::size_t most) { return size > 0 && size <= most; };
    return within(extent.columns, limit.columns) && within(extent.rows, limit.rows) &&
                   within(extent.layers, limit.layers)
               ? Status::Success
               : Status::InvalidValue;
}

Status checkArrayCopy(const Array& array, Role arrayRole, TexelIndex first, const Operand& linear,
                      TexelExtent extent, CopyKind kind) {
    const Extent bytes = array.inBytes(extent);
    // When cudaMemcpy3D is given an array, it has no special status for a wrong kind or pitch.
    if (saysHost(kind, arrayRole) || bytes.widthBytes > linear.pitchBytes ||
        saturatingAdd(first.column, extent.columns) > array.extent.columns ||
        saturatingAdd(first.row, extent.rows) > array.extent.rows ||
        saturatingAdd(first.layer, extent.layers) > array.extent.layers) {
        return Status::InvalidValue;
    }
    const Operand texels = array.operandAt(first);
    return arrayRole == Role::Destination ? checkCopy(texels, linear, bytes, kind)
                                          : checkCopy(linear, texels, bytes, kind);
}

Status checkCopy2DToArray(const Array& array, const Operand& from, Extent extent, CopyKind kind) {
    // Unlike cudaMemcpy3D, this call has a special status for each of the first two mistakes.
    if (extent.rows > 1 && extent.widthBytes > from.pitchBytes) {
        return Status::InvalidPitchValue;
    }
    if (saysHost(kind, Role::Destination)) {
        return Status::InvalidMemcpyDirection;
    }
    if (extent.widthBytes > array.rowBytes() || extent.rows > array.extent.rows) {
        return Status::InvalidValue;
    }
    return checkCopy(array.operandAt({}), from, extent, kind);
}

} // namespace strideview::rules

#pragma once

#include "core/device/rules/copies.h"

// The limits of CUDA arrays, and which copies to and from them the runtime refuses. A copy that
// passes its check is carried out by copyRows(), with Array::operandAt() for the array's side.

namespace strideview::rules {

enum class ArrayKind : std::uint8_t {
    /// One two-dimensional image, from cudaMallocArray.
    Image,
    /// A stack of images, from cudaMalloc3DArray with cudaArrayLayered.
    Layered,
    /// A volume, from cudaMalloc3DArray without that flag.
    Volume,
};

inline constexpr std::size_t maxVolumeSide = 16'384;

/// A CUDA array. A GPU keeps the texels in an order of its own; here they lie in packed rows.
struct Array {
    std::size_t texelBytes = 0;
    TexelExtent extent{};
    /// Where this process keeps the texels. It has room for bytes().
    std::byte* storage = nullptr;

    [[nodiscard]] std::size_t rowBytes() const { return extent.columns * texelBytes; }
    [[nodiscard]] std::size_t bytes() const { return rowBytes() * extent.rows * extent.layers; }
    /// The same extent with its width in bytes, as a copy of linear memory takes it.
    [[nodiscard]] Extent inBytes(TexelExtent part) const {
        return {saturatingMultiply(part.columns, texelBytes), part.rows, part.layers};
    }
    /// The array as one side of a copy that starts at this texel.
    [[nodiscard]] Operand operandAt(TexelIndex first) const;
};

/// Whether the runtime has a format for this texel, and allows an array of this size.
Status checkNewArray(ArrayKind kind, std::size_t texelBytes, TexelExtent extent);

/// The status of a cudaMemcpy3D between an array and linear memory, which counts in texels.
Status checkArrayCopy(const Array& array, Role arrayRole, TexelIndex first, const Operand& linear,
                      TexelExtent extent, CopyKind kind);

/// The status of a cudaMemcpy2DToArray to the array's top left corner. This call counts in bytes,
/// and a row may end in the middle of a texel.
Status checkCopy2DToArray(const Array& array, const Operand& from, Extent extent, CopyKind kind);

} // namespace strideview::rules

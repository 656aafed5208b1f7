// The simulated device's CUDA arrays and texture objects.

#include "core/base/sizes.h"
#include "core/device/simulated_device.h"

#include <bit>

namespace strideview {
namespace {

/// Handles are counted up from an address that is neither the host's nor the device's.
constexpr std::uintptr_t firstHandle = 0x100;

} // namespace

Status SimulatedDevice::mallocLayeredArray(void** array, std::size_t texelBytes,
                                           TexelExtent extent) {
    return makeArray(array, texelBytes, extent, {maxArraySide, maxArraySide, maxArrayLayers});
}

Status SimulatedDevice::mallocArray(void** array, std::size_t texelBytes, std::size_t columns,
                                    std::size_t rows) {
    return makeArray(array, texelBytes, {columns, rows}, {maxImageColumns, maxImageRows});
}

Status SimulatedDevice::makeArray(void** array, std::size_t texelBytes, TexelExtent extent,
                                  TexelExtent limit) {
    return answer([&] {
        if (!std::has_single_bit(texelBytes) || texelBytes > 16) {
            return Status::InvalidChannelDescriptor;
        }
        const auto within = [](std::size_t size, std::size_t most) {
            return size > 0 && size <= most;
        };
        if (array == nullptr || !within(extent.columns, limit.columns) ||
            !within(extent.rows, limit.rows) || !within(extent.layers, limit.layers)) {
            return Status::InvalidValue;
        }
        void* storage = nullptr;
        const Status status =
            malloc(&storage, texelBytes * extent.columns * extent.rows * extent.layers);
        *array = nullptr;
        if (status == Status::Success) {
            *array = std::bit_cast<void*>(firstHandle + m_arraysMade++);
            m_arrays.emplace(*array,
                             Array{std::bit_cast<std::uintptr_t>(storage), texelBytes, extent});
        }
        return status;
    });
}

Status SimulatedDevice::freeArray(void* array) {
    return answer([&] {
        const auto found = m_arrays.find(array);
        if (found == m_arrays.end()) {
            return array == nullptr ? Status::Success : Status::InvalidResourceHandle;
        }
        m_memory.release(found->second.address);
        m_arrays.erase(found);
        return Status::Success;
    });
}

Status SimulatedDevice::memcpyToArray(void* array, TexelIndex first, PitchedPointer from,
                                      TexelExtent extent, CopyKind kind) {
    return answer([&] { return copyArray(array, first, from, extent, kind, true); });
}

Status SimulatedDevice::memcpyFromArray(PitchedPointer to, void* array, TexelIndex first,
                                        TexelExtent extent, CopyKind kind) {
    return answer([&] { return copyArray(array, first, to, extent, kind, false); });
}

Status SimulatedDevice::memcpy2DToArray(void* array, const void* from, std::size_t fromPitchBytes,
                                        std::size_t widthBytes, std::size_t rows, CopyKind kind) {
    return answer([&] {
        // Unlike cudaMemcpy3D, this call has a code for each of these mistakes.
        if (rows > 1 && widthBytes > fromPitchBytes) {
            return Status::InvalidPitchValue;
        }
        if (kind == CopyKind::HostToHost || kind == CopyKind::DeviceToHost) {
            return Status::InvalidMemcpyDirection;
        }
        const auto found = m_arrays.find(array);
        const std::size_t texelBytes = found != m_arrays.end() ? found->second.texelBytes : 1;
        // A GPU accepts part of a texel, but no layout sends one.
        if (widthBytes % texelBytes != 0) {
            return Status::InvalidValue;
        }
        return copyArray(array, {}, {const_cast<void*>(from), fromPitchBytes, widthBytes, rows},
                         {widthBytes / texelBytes, rows}, kind, true);
    });
}

Status SimulatedDevice::copyArray(const void* array, TexelIndex first, PitchedPointer other,
                                  TexelExtent extent, CopyKind kind, bool arrayIsTarget) const {
    const auto found = m_arrays.find(array);
    if (found == m_arrays.end()) {
        return array == nullptr ? Status::InvalidValue : Status::InvalidResourceHandle;
    }
    const auto& [address, texelBytes, whole] = found->second;
    // With an array, a wrong kind or pitch has no error code of its own.
    const bool wrongKind =
        kind == CopyKind::HostToHost ||
        kind == (arrayIsTarget ? CopyKind::DeviceToHost : CopyKind::HostToDevice);
    if (wrongKind || saturatingMultiply(extent.columns, texelBytes) > other.pitchBytes ||
        saturatingAdd(first.column, extent.columns) > whole.columns ||
        saturatingAdd(first.row, extent.rows) > whole.rows ||
        saturatingAdd(first.layer, extent.layers) > whole.layers) {
        return Status::InvalidValue;
    }
    const std::size_t rowBytes = whole.columns * texelBytes;
    const std::size_t offset =
        (first.layer * whole.rows + first.row) * rowBytes + first.column * texelBytes;
    const PitchedPointer own{std::bit_cast<void*>(address + offset), rowBytes, rowBytes,
                             whole.rows};
    const Extent bytes{extent.columns * texelBytes, extent.rows, extent.layers};
    return arrayIsTarget ? copy(own, other, bytes, kind) : copy(other, own, bytes, kind);
}

Status SimulatedDevice::createTextureObject(TextureObject* texture, void* array) {
    return answer([&] {
        if (!m_arrays.contains(array)) {
            return Status::InvalidResourceHandle;
        }
        if (texture == nullptr) {
            return Status::InvalidValue;
        }
        *texture = ++m_texturesMade;
        m_textures.emplace(*texture, array);
        return Status::Success;
    });
}

Status SimulatedDevice::destroyTextureObject(TextureObject texture) {
    return answer([&] {
        return texture == 0 || m_textures.erase(texture) == 1 ? Status::Success
                                                              : Status::InvalidValue;
    });
}

const std::byte* SimulatedDevice::textureRow(TextureObject texture, std::size_t layer,
                                             std::size_t row, std::size_t bytes) const {
    const auto bound = m_textures.find(texture);
    const auto found = bound == m_textures.end() ? m_arrays.end() : m_arrays.find(bound->second);
    if (found == m_arrays.end()) {
        return nullptr;
    }
    const auto& [address, texelBytes, whole] = found->second;
    const std::size_t rowBytes = whole.columns * texelBytes;
    return layer < whole.layers && row < whole.rows && bytes <= rowBytes
               ? m_memory.reach(address + (layer * whole.rows + row) * rowBytes, bytes)
               : nullptr;
}

} // namespace strideview

// The simulated device's CUDA arrays and texture objects.

#include "core/device/rules/allocations.h"
#include "core/device/simulated_device.h"

#include <bit>

namespace strideview {
namespace {

/// Handles are counted up from an address that is neither the host's nor the device's.
constexpr std::uintptr_t firstHandle = 0x100;

} // namespace

template <class Call>
Status SimulatedDevice::withArray(const void* handle, const Call& call) {
    return answer([&] {
        const auto found = m_arrays.find(handle);
        if (found == m_arrays.end()) {
            return handle == nullptr ? Status::InvalidValue : Status::InvalidResourceHandle;
        }
        return call(found->second.array);
    });
}

Status SimulatedDevice::mallocLayeredArray(void** array, std::size_t texelBytes,
                                           TexelExtent extent) {
    return makeArray(array, rules::ArrayKind::Layered, texelBytes, extent);
}

Status SimulatedDevice::mallocArray(void** array, std::size_t texelBytes, std::size_t columns,
                                    std::size_t rows) {
    return makeArray(array, rules::ArrayKind::Image, texelBytes, {columns, rows});
}

Status SimulatedDevice::makeArray(void** array, rules::ArrayKind kind, std::size_t texelBytes,
                                  TexelExtent extent) {
    const auto obtainHandle = [&](std::size_t bytes) -> std::uintptr_t {
        const std::uintptr_t address = obtain(bytes);
        if (address == 0) {
            return 0;
        }
        const std::uintptr_t handle = firstHandle + m_arraysMade++;
        m_arrays.emplace(
            std::bit_cast<void*>(handle),
            AllocatedArray{address, {texelBytes, extent, m_memory.reach(address, bytes)}});
        return handle;
    };
    return answer([&] {
        const Status status = rules::checkNewArray(kind, texelBytes, extent);
        return status != Status::Success
                   ? status
                   : rules::allocate(array, rules::Array{texelBytes, extent}.bytes(), obtainHandle);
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
    return copyArray(array, rules::Role::Destination, first, from, extent, kind);
}

Status SimulatedDevice::memcpyFromArray(PitchedPointer to, void* array, TexelIndex first,
                                        TexelExtent extent, CopyKind kind) {
    return copyArray(array, rules::Role::Source, first, to, extent, kind);
}

Status SimulatedDevice::copyArray(const void* handle, rules::Role arrayRole, TexelIndex first,
                                  PitchedPointer linear, TexelExtent extent, CopyKind kind) {
    return withArray(handle, [&](const rules::Array& array) {
        const rules::Operand other = operandOf(linear);
        const Status status = rules::checkArrayCopy(array, arrayRole, first, other, extent, kind);
        if (status == Status::Success) {
            const rules::Operand texels = array.operandAt(first);
            const bool toArray = arrayRole == rules::Role::Destination;
            rules::copyRows(toArray ? texels : other, toArray ? other : texels,
                            array.inBytes(extent));
        }
        return status;
    });
}

Status SimulatedDevice::memcpy2DToArray(void* array, const void* from, std::size_t fromPitchBytes,
                                        std::size_t widthBytes, std::size_t rows, CopyKind kind) {
    return withArray(array, [&](const rules::Array& image) {
        const rules::Operand source =
            operandOf({const_cast<void*>(from), fromPitchBytes, widthBytes, rows});
        const Status status = rules::checkCopy2DToArray(image, source, {widthBytes, rows}, kind);
        if (status == Status::Success) {
            rules::copyRows(image.operandAt({}), source, {widthBytes, rows});
        }
        return status;
    });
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
    const rules::Array& array = found->second.array;
    return layer < array.extent.layers && row < array.extent.rows && bytes <= array.rowBytes()
               ? array.storage + array.operandAt({0, row, layer}).offset
               : nullptr;
}

} // namespace strideview

#pragma once

#include "core/device/address_space.h"
#include "core/device/device.h"
#include "core/device/rules/arrays.h"

#include <map>

namespace strideview {

/// A GPU's memory, kept on the host. It answers as the CUDA runtime does, by the rules in
/// core/device/rules.
class SimulatedDevice : public Device {
public:
    explicit SimulatedDevice(std::size_t capacityBytes = availableHostBytes());

    [[nodiscard]] const DeviceInfo& info() const override { return m_info; }
    [[nodiscard]] std::size_t freeBytes() const override;
    [[nodiscard]] StatusText describe(Status status) const override { return textOf(status); }

    Status malloc(void** pointer, std::size_t bytes) override;
    Status mallocPitch(void** pointer, std::size_t* pitchBytes, std::size_t widthBytes,
                       std::size_t rows) override;
    Status malloc3D(PitchedPointer* pointer, Extent extent) override;
    Status mallocHost(void** pointer, std::size_t bytes) override;
    Status free(void* pointer) override;
    Status freeHost(void* pointer) override;

    Status memcpy(void* to, const void* from, std::size_t bytes, CopyKind kind) override;
    Status memcpy2D(void* to, std::size_t toPitchBytes, const void* from,
                    std::size_t fromPitchBytes, std::size_t widthBytes, std::size_t rows,
                    CopyKind kind) override;
    Status memcpy3D(PitchedPointer to, PitchedPointer from, Extent extent, CopyKind kind) override;
    Status memset(void* to, int byte, std::size_t bytes) override;

    Status synchronize() override;
    Status getLastError() override;

    Status mallocLayeredArray(void** array, std::size_t texelBytes, TexelExtent extent) override;
    Status freeArray(void* array) override;
    Status memcpyToArray(void* array, TexelIndex first, PitchedPointer from, TexelExtent extent,
                         CopyKind kind) override;
    Status memcpyFromArray(PitchedPointer to, void* array, TexelIndex first, TexelExtent extent,
                           CopyKind kind) override;
    Status createTextureObject(TextureObject* texture, void* array) override;
    Status destroyTextureObject(TextureObject texture) override;
    Status mallocArray(void** array, std::size_t texelBytes, std::size_t columns,
                       std::size_t rows) override;
    Status memcpy2DToArray(void* array, const void* from, std::size_t fromPitchBytes,
                           std::size_t widthBytes, std::size_t rows, CopyKind kind) override;

    /// For CPU kernels: the first `bytes` of a row that `texture` reads, or null if it has none.
    [[nodiscard]] const std::byte* textureRow(TextureObject texture, std::size_t layer,
                                              std::size_t row, std::size_t bytes) const;
    /// For CPU kernels: where a range of device or pinned memory is kept, or null if it is
    /// neither. Many threads may ask at once.
    [[nodiscard]] std::byte* reach(const void* pointer, std::size_t bytes) const;
    /// Call this when a kernel has made a bad access. Every later call then fails with `status`.
    void fault(Status status);

private:
    struct Pinned {
        HostBytes storage;
        std::size_t bytes;
    };

    struct AllocatedArray {
        /// The device allocation that holds the texels. This address is never given out.
        std::uintptr_t address;
        rules::Array array;
    };

    /// Runs `call` unless the device has faulted, and keeps a failure for getLastError().
    template <class Call>
    Status answer(const Call& call) {
        const Status status = m_fault != Status::Success ? m_fault : call();
        if (status != Status::Success) {
            m_lastError = status;
        }
        return status;
    }
    /// Returns the address of a new device allocation, or 0 if there is no room for it.
    std::uintptr_t obtain(std::size_t bytes);
    /// Returns the storage from `pointer` to the end of its device or pinned allocation. It is
    /// empty for any other pointer.
    [[nodiscard]] std::span<std::byte> storageFrom(const void* pointer) const;
    [[nodiscard]] rules::Operand operandOf(PitchedPointer pointer) const;

    Status makeArray(void** array, rules::ArrayKind kind, std::size_t texelBytes,
                     TexelExtent extent);
    /// Answers with `call(array)` for the array that has this handle, or fails if there is none.
    template <class Call>
    Status withArray(const void* handle, const Call& call);
    Status copyArray(const void* handle, rules::Role arrayRole, TexelIndex first,
                     PitchedPointer linear, TexelExtent extent, CopyKind kind);

    DeviceInfo m_info;
    AddressSpace m_memory;
    std::map<std::uintptr_t, Pinned> m_pinned;
    std::map<const void*, AllocatedArray> m_arrays;
    std::map<TextureObject, const void*> m_textures;
    std::uintptr_t m_arraysMade = 0;
    TextureObject m_texturesMade = 0;
    Status m_lastError = Status::Success;
    Status m_fault = Status::Success;
};

} // namespace strideview

#pragma once

#include "core/device/status.h"

#include <cstddef>
#include <cstdint>
#include <string>

namespace strideview {

/// Allocations start, and pitches end, on a multiple of this many bytes.
inline constexpr std::size_t deviceAlignment = 512;

/// The numbers are those of cudaMemcpyKind.
enum class CopyKind : std::uint8_t {
    HostToHost,
    HostToDevice,
    DeviceToHost,
    DeviceToDevice,
    Default
};

/// As cudaExtent: the width alone is in bytes.
struct Extent {
    std::size_t widthBytes = 0;
    std::size_t rows = 1;
    std::size_t slices = 1;
};

/// As cudaPitchedPtr.
struct PitchedPointer {
    void* pointer = nullptr;
    std::size_t pitchBytes = 0;
    std::size_t widthBytes = 0;
    std::size_t rowsPerSlice = 0;
};

/// The most that a layered CUDA array holds (cudaDeviceProp::maxTexture2DLayered).
inline constexpr std::size_t maxArraySide = 32'768;
inline constexpr std::size_t maxArrayLayers = 2'048;
/// The most that a 2-D CUDA array holds (cudaDeviceProp::maxTexture2D).
inline constexpr std::size_t maxImageColumns = 131'072;
inline constexpr std::size_t maxImageRows = 65'536;

/// As cudaExtent for a CUDA array, which is counted in elements.
struct TexelExtent {
    std::size_t columns = 0;
    std::size_t rows = 1;
    std::size_t layers = 1;
};

/// As cudaPos in a CUDA array.
struct TexelIndex {
    std::size_t column = 0;
    std::size_t row = 0;
    std::size_t layer = 0;
};

/// As cudaTextureObject_t.
using TextureObject = std::uint64_t;

struct DeviceInfo {
    std::string name;
    bool simulated = true;
    std::size_t totalBytes = 0;
    /// "9.0"; empty for the simulated device.
    std::string computeCapability;
};

/// The CUDA runtime's memory calls, with its arguments and its answers to misuse. One thread uses
/// a Device at a time.
class Device {
public:
    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    [[nodiscard]] virtual const DeviceInfo& info() const = 0;
    [[nodiscard]] virtual std::size_t freeBytes() const = 0;
    [[nodiscard]] virtual StatusText describe(Status status) const = 0;

    virtual Status malloc(void** pointer, std::size_t bytes) = 0;
    virtual Status mallocPitch(void** pointer, std::size_t* pitchBytes, std::size_t widthBytes,
                               std::size_t rows) = 0;
    virtual Status malloc3D(PitchedPointer* pointer, Extent extent) = 0;
    virtual Status mallocHost(void** pointer, std::size_t bytes) = 0;
    virtual Status free(void* pointer) = 0;
    virtual Status freeHost(void* pointer) = 0;

    virtual Status memcpy(void* to, const void* from, std::size_t bytes, CopyKind kind) = 0;
    virtual Status memcpy2D(void* to, std::size_t toPitchBytes, const void* from,
                            std::size_t fromPitchBytes, std::size_t widthBytes, std::size_t rows,
                            CopyKind kind) = 0;
    virtual Status memcpy3D(PitchedPointer to, PitchedPointer from, Extent extent,
                            CopyKind kind) = 0;
    virtual Status memset(void* to, int byte, std::size_t bytes) = 0;

    virtual Status synchronize() = 0;
    /// Returns and clears the last failure. A kernel's bad access comes back with every call.
    virtual Status getLastError() = 0;

    // CUDA arrays. An `array` is a handle, not an address. Unless a device overrides these, they
    // answer NotSupported.

    /// cudaMalloc3DArray with cudaArrayLayered. A texel is 1, 2, 4, 8 or 16 bytes of unsigned
    /// integers, so that a fetch returns any element's bits unchanged.
    virtual Status mallocLayeredArray(void** array, std::size_t texelBytes, TexelExtent extent);
    virtual Status freeArray(void* array);
    /// cudaMemcpy3D with an array at one end.
    virtual Status memcpyToArray(void* array, TexelIndex first, PitchedPointer from,
                                 TexelExtent extent, CopyKind kind);
    virtual Status memcpyFromArray(PitchedPointer to, void* array, TexelIndex first,
                                   TexelExtent extent, CopyKind kind);
    /// For whole texels: no filtering, and coordinates that are not normalised.
    virtual Status createTextureObject(TextureObject* texture, void* array);
    virtual Status destroyTextureObject(TextureObject texture);
    /// cudaMallocArray: one image of at least one row, with the texels of a layered array.
    virtual Status mallocArray(void** array, std::size_t texelBytes, std::size_t columns,
                               std::size_t rows);
    /// To the top left corner of such an array.
    virtual Status memcpy2DToArray(void* array, const void* from, std::size_t fromPitchBytes,
                                   std::size_t widthBytes, std::size_t rows, CopyKind kind);
};

/// Unless `status` is Success, clears it on the device and throws an Error that names `call`.
void check(Device& device, Status status, std::string_view call);

} // namespace strideview

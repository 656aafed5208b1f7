#pragma once

#include "core/base/sizes.h"
#include "core/device/device.h"

#include <bit>

// How the CUDA runtime answers allocations and frees. The headers of this folder hold the rules
// that SimulatedDevice and the simulator under users' programs have in common. They keep no state:
// each of the two supplies the memory and remembers its own allocations.

namespace strideview::rules {

/// How much of the device's memory an allocation of this size takes up.
constexpr std::size_t footprintBytes(std::size_t bytes) {
    return roundUp(bytes, deviceAlignment);
}

/// Answers cudaMalloc, cudaMallocHost or cudaMallocManaged. `obtain(bytes)` returns the address of
/// new memory as an integer, or 0 if there is no room. It is not called for an empty allocation,
/// which succeeds and gives a null pointer.
template <class Obtain>
Status allocate(void** pointer, std::size_t bytes, const Obtain& obtain) {
    if (pointer == nullptr) {
        return Status::InvalidValue;
    }
    *pointer = bytes != 0 ? std::bit_cast<void*>(obtain(bytes)) : nullptr;
    return *pointer != nullptr || bytes == 0 ? Status::Success : Status::MemoryAllocation;
}

/// Answers cudaMallocPitch. Every row is padded so that the next one starts at an aligned address.
template <class Obtain>
Status allocatePitched(void** pointer, std::size_t* pitchBytes, std::size_t widthBytes,
                       std::size_t rows, const Obtain& obtain) {
    if (pitchBytes == nullptr) {
        return Status::InvalidValue;
    }
    *pitchBytes = rows == 0 ? 0 : roundUp(widthBytes, deviceAlignment);
    return allocate(pointer, saturatingMultiply(*pitchBytes, rows), obtain);
}

/// Answers cudaMalloc3D. The slices follow each other as the rows of one pitched allocation.
/// `Pitched` is PitchedPointer or cudaPitchedPtr, which have the same four members in one order.
template <class Pitched, class Obtain>
Status allocate3D(Pitched* result, Extent extent, const Obtain& obtain) {
    if (result == nullptr) {
        return Status::InvalidValue;
    }
    auto& [pointer, pitchBytes, widthBytes, rowsPerSlice] = *result;
    widthBytes = extent.widthBytes;
    rowsPerSlice = extent.rows;
    return allocatePitched(&pointer, &pitchBytes, extent.widthBytes,
                           saturatingMultiply(extent.rows, extent.slices), obtain);
}

/// Answers cudaFree or cudaFreeHost. `startsOwnAllocation` says whether the pointer is the start of
/// a live allocation of the sort that this function frees: pinned memory for cudaFreeHost, and
/// device or managed memory for cudaFree. Freeing a null pointer succeeds and does nothing.
constexpr Status checkFree(const void* pointer, bool startsOwnAllocation) {
    return pointer == nullptr || startsOwnAllocation ? Status::Success : Status::InvalidValue;
}

} // namespace strideview::rules

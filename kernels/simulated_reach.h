#pragma once

#include "core/device/simulated_device.h"
#include "core/layout/matrix_view.h"

#include <atomic>

// What kernels that run on the CPU have in common.

namespace strideview {

struct BadAccess : std::exception {};

/// Looks up simulated addresses, and throws BadAccess for a range that is in no allocation.
struct SimulatedReach {
    const SimulatedDevice* device;

    template <class T>
    T* operator()(T* pointer, std::size_t count) const {
        std::byte* storage = device->reach(static_cast<const void*>(pointer), count * sizeof(T));
        if (storage == nullptr && count > 0) {
            throw BadAccess();
        }
        return reinterpret_cast<T*>(storage);
    }
};

/// A row of a kernel's input, be that in linear memory or behind a texture object.
template <class T>
const T* inputRow(const MatrixView& in, std::size_t slice, std::size_t row,
                  const SimulatedReach& reach) {
    if (in.addressing != Addressing::TextureTable) {
        return in.row<T>(slice, row, reach);
    }
    const TextureObject texture =
        *reach(static_cast<const TextureObject*>(in.base) + slice / layersPerTexture, 1);
    const std::byte* texels =
        reach.device->textureRow(texture, slice % layersPerTexture, row, in.columns * sizeof(T));
    if (texels == nullptr) {
        throw BadAccess();
    }
    return reinterpret_cast<const T*>(texels);
}

/// Below this, waking other threads costs more than they save.
inline constexpr std::size_t cellsWorthThreads = 1 << 18;

/// Calls `work` with each index under `count`. A BadAccess makes the device fault.
template <class Work>
void forEachOn(SimulatedDevice& device, std::size_t count, bool threaded, const Work& work) {
    std::atomic<bool> faulted = false;
#pragma omp parallel for schedule(static) if (threaded)
    for (std::size_t index = 0; index < count; ++index) {
        try {
            work(index);
        } catch (const BadAccess&) {
            faulted = true;
        }
    }
    if (faulted) {
        device.fault(Status::IllegalAddress);
    }
}

} // namespace strideview

#pragma once

#include "core/device/device.h"
#include "kernels/launcher.h"

namespace strideview {

enum class DeviceChoice : std::uint8_t { Auto, Gpu, Simulated };

inline constexpr std::array allDeviceChoices{DeviceChoice::Auto, DeviceChoice::Gpu,
                                             DeviceChoice::Simulated};

std::string_view nameOf(DeviceChoice choice);

/// A device, and the kernels that run on it.
struct Backend {
    std::unique_ptr<Device> device;
    std::unique_ptr<Launcher> launcher;

    /// Auto is the GPU if there is one. Throws an Error if Gpu is asked for and there is none.
    static Backend open(DeviceChoice choice);
    static Backend simulated(std::size_t capacityBytes);
};

} // namespace strideview

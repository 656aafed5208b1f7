#include "kernels/backend.h"

#include "core/device/gpu.h"
#include "core/device/simulated_device.h"

namespace strideview {

std::string_view nameOf(DeviceChoice choice) {
    constexpr std::array names{"auto", "gpu", "simulated"};
    return names.at(static_cast<std::size_t>(choice));
}

Backend Backend::open(DeviceChoice choice) {
    if (choice == DeviceChoice::Gpu ||
        (choice == DeviceChoice::Auto && !surveyGpus().gpus.empty())) {
        return {openGpu(), makeGpuLauncher()};
    }
    return simulated(availableHostBytes());
}

Backend Backend::simulated(std::size_t capacityBytes) {
    auto device = std::make_unique<SimulatedDevice>(capacityBytes);
    std::unique_ptr<Launcher> launcher = makeCpuLauncher(*device);
    return {std::move(device), std::move(launcher)};
}

} // namespace strideview

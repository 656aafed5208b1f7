#pragma once

#include "core/runtime/include/strideview/device_properties.h"

#include <array>

namespace strideview::runtime {

inline constexpr int greatestStreamPriority = -5;

/// The same facts in both of the forms in which a program can ask for them.
struct DeviceDescription {
    cudaDeviceProp properties{};
    std::array<int, cudaDevAttrMax> attributes{};
};

/// It is an H100, but for its name and the size of its memory. What depends on the machine around
/// the GPU, such as its place on the bus, is 0.
const DeviceDescription& describeDevice();

} // namespace strideview::runtime

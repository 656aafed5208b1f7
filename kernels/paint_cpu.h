#pragma once

#include "core/device/status.h"
#include "kernels/paint.h"

namespace strideview {

class SimulatedDevice;

/// Launcher::paint() on the simulated device.
Status paintOnCpu(SimulatedDevice& device, ElementType type, const MatrixView& matrix,
                  const Viewport& viewport, Rgba* pixels);

} // namespace strideview

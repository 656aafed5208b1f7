#pragma once

#include "core/device/status.h"
#include "kernels/kernel.h"
#include "kernels/paint.h"

#include <memory>

namespace strideview {

class SimulatedDevice;

/// Starts kernels on one device's memory. As in CUDA, a bad access shows at the next synchronize.
class Launcher {
public:
    Launcher() = default;
    Launcher(const Launcher&) = delete;
    Launcher& operator=(const Launcher&) = delete;
    virtual ~Launcher() = default;

    /// Adds the cells' absolute changes to `change`, a device pointer, unless it is null.
    virtual Status launch(Kernel kernel, ElementType type, const MatrixView& in,
                          const MatrixView& out, double* change) = 0;
    /// Fills `pixels`, a device pointer to the viewport's rows, packed.
    virtual Status paint(ElementType type, const MatrixView& matrix, const Viewport& viewport,
                         Rgba* pixels) = 0;
};

std::unique_ptr<Launcher> makeCpuLauncher(SimulatedDevice& device);
/// Null in a build without nvcc, where no GPU opens either.
std::unique_ptr<Launcher> makeGpuLauncher();

} // namespace strideview

#pragma once

#include "core/device/status.h"
#include "kernels/kernel.h"
#include "kernels/paint.h"

#include <functional>
#include <memory>

namespace strideview {

class SimulatedDevice;

/// The forward 2-D transform of each slice, prepared for one input and one result.
class FftPlan {
public:
    FftPlan() = default;
    FftPlan(const FftPlan&) = delete;
    FftPlan& operator=(const FftPlan&) = delete;
    virtual ~FftPlan() = default;

    /// Starts it, as a launch does. Throws an Error if the library refuses.
    virtual void execute() = 0;
};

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

    /// launch(), for the kernels that take arguments too. `out` is never a table of textures.
    /// Unless overridden, only `copy`, `transpose` and `relax` are supported.
    virtual Status launchWith(Kernel kernel, ElementType type, const MatrixView& in,
                              const MatrixView& out, double* change,
                              const KernelArguments& arguments);
    /// `in` and `out` are single allocations of a complex type, and may be the same one. Throws an
    /// Error if there is no FFT library, or no memory for its work.
    virtual std::unique_ptr<FftPlan> planFft(ElementType type, const MatrixView& in,
                                             const MatrixView& out);

    /// launchWith(), by the kernel's tuned form if hasTunedForm(). The result has the same bits,
    /// and the change is the same but for rounding. The grid is not that of LaunchGeometry.
    virtual Status launchTuned(Kernel kernel, ElementType type, const MatrixView& in,
                               const MatrixView& out, double* change,
                               const KernelArguments& arguments);
    /// How long the device takes over what `work` starts, which is waited for: on a GPU between two
    /// events, and unless overridden by the host's clock.
    virtual double millisecondsOf(const std::function<void()>& work);
};

/// Whether launchTuned() has a faster way than launchWith() for such an input, on either device.
bool hasTunedForm(Kernel kernel, ElementType type, Addressing input);

std::unique_ptr<Launcher> makeCpuLauncher(SimulatedDevice& device);
/// Null in a build without nvcc, where no GPU opens either.
std::unique_ptr<Launcher> makeGpuLauncher();

} // namespace strideview

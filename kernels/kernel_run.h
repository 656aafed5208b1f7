#pragma once

#include "core/layout/device_matrix.h"
#include "kernels/launcher.h"

namespace strideview {

/// A kernel with its input and its result on the device. `relax` sweeps to and fro between the two;
/// the other kernels always read the input.
class KernelRun {
public:
    /// Allocates the result in the input's layout. With `measure`, also a sum of the changes.
    KernelRun(Runtime& runtime, Launcher& launcher, Kernel kernel, DeviceMatrix input,
              const DeviceNames& resultNames, bool measure);

    /// Launches once and waits, making its calls through `runtime`. When measuring, returns the
    /// mean absolute change per cell.
    std::optional<double> advance(Runtime& runtime);
    /// The launch that advance() made last.
    [[nodiscard]] LaunchCall lastLaunch() const;
    /// Back to before the first launch; the caller uploads the input again.
    DeviceMatrix& rewind();

    [[nodiscard]] std::size_t launches() const { return m_launches; }
    [[nodiscard]] const DeviceMatrix& latest() const;
    /// Every block that launches write, the sum included.
    [[nodiscard]] std::vector<const void*> writableBlocks() const;

private:
    [[nodiscard]] const DeviceMatrix& previous() const;

    Launcher& m_launcher;
    Kernel m_kernel;
    DeviceMatrix m_input;
    DeviceMatrix m_result;
    Buffer m_hostChange;
    Buffer m_change;
    std::size_t m_launches = 0;
};

} // namespace strideview

#pragma once

#include "core/layout/device_matrix.h"
#include "kernels/launcher.h"

namespace strideview {

/// Everything that a KernelRun holds on the device: the input first, and the result last unless
/// the kernel works in place.
std::vector<Placement> placementsOfRun(Kernel kernel, const Placement& input);

/// A kernel with its input and its result on the device. `relax` sweeps to and fro between the two,
/// and `relax-red-black` in the input alone; the other kernels leave the input as it is.
class KernelRun {
public:
    /// Allocates the result as resultPlacement() says. With `measure`, also a sum of the changes.
    /// The input is in the kernel's workingType(), and obstacleTo() has nothing against it.
    KernelRun(Runtime& runtime, Launcher& launcher, Kernel kernel, DeviceMatrix input,
              const DeviceNames& resultNames, bool measure);

    /// For the next launches of `rotate`; 0 at first. Throws an Error unless it is finite.
    void setAngle(double degrees);
    /// Whether the next launches are Launcher::launchTuned(); not at first. lastLaunch() always
    /// describes the plain kernel, so leave this off for launches that are recorded.
    void setTuned(bool tuned) { m_tuned = tuned; }
    /// Makes one sweep, or runs the kernel once, and waits, making its calls through `runtime`.
    /// When measuring, returns the mean absolute change per cell.
    std::optional<double> advance(Runtime& runtime);
    /// advance(), returning the milliseconds that the device spent on its launches, and on
    /// refilling a texture.
    double timedAdvance(Runtime& runtime);
    /// The launch that advance() made last.
    [[nodiscard]] LaunchCall lastLaunch() const { return m_lastLaunch; }
    /// Back to before the first launch; the caller uploads the input again.
    DeviceMatrix& rewind();

    /// How often advance() has been called.
    [[nodiscard]] std::size_t launches() const { return m_launches; }
    /// Where the input was uploaded. Kernels that sweep overwrite it.
    [[nodiscard]] const DeviceMatrix& input() const { return m_input; }
    /// The input until the first launch.
    [[nodiscard]] const DeviceMatrix& latest() const;
    /// Every allocation that launches write, the sum included.
    [[nodiscard]] std::vector<const void*> writableBlocks() const;

private:
    void launch(Runtime& runtime, Kernel kernel, const DeviceMatrix& from, const DeviceMatrix& to,
                std::string_view purpose = {});
    void start(const std::function<void()>& work);
    void relax(Runtime& runtime);
    void transform(Runtime& runtime);
    /// The one allocation that the FFT library writes, and the one that it reads.
    [[nodiscard]] const DeviceMatrix& fftTarget() const { return m_work ? *m_work : *m_result; }
    [[nodiscard]] const DeviceMatrix& fftSource() const;

    Launcher& m_launcher;
    Kernel m_kernel;
    DeviceMatrix m_input;
    std::optional<DeviceMatrix> m_result;
    std::optional<DeviceMatrix> m_work;
    std::unique_ptr<FftPlan> m_fft;
    Buffer m_hostChange;
    Buffer m_change;
    double m_degrees = 0;
    KernelArguments m_arguments;
    LaunchCall m_lastLaunch;
    std::size_t m_launches = 0;
    bool m_tuned = false;
    /// Only within timedAdvance().
    std::optional<double> m_milliseconds;
};

} // namespace strideview

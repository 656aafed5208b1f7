#pragma once

#include "kernels/launcher.h"

// Launcher::planFft() on each device.

namespace strideview {

std::unique_ptr<FftPlan> planFftw(SimulatedDevice& device, ElementType type, const MatrixView& in,
                                  const MatrixView& out);

/// cuFFT is some hundred megabytes that only `fft` needs, so it is not linked: this loads the first
/// of `libraries` that opens, and it stays loaded.
std::unique_ptr<FftPlan> planCufft(const std::vector<std::string>& libraries, ElementType type,
                                   const MatrixView& in, const MatrixView& out);

} // namespace strideview

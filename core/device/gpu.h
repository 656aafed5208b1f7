#pragma once

#include "core/device/device.h"

#include <memory>
#include <vector>

namespace strideview {

// The build links gpu_cuda.cpp where it has nvcc, and gpu_absent.cpp where it has not.

struct GpuSurvey {
    /// In CUDA's order. Strideview works on the first; CUDA_VISIBLE_DEVICES chooses it.
    std::vector<DeviceInfo> gpus;
    /// Why no GPU can be used; empty when one can.
    std::string obstacle;
};

/// The first call starts the driver, which can take a second; later ones repeat its answer.
GpuSurvey surveyGpus();

/// Throws an Error with the survey's obstacle.
std::unique_ptr<Device> openGpu();

} // namespace strideview

#pragma once

#include "core/device/device.h"

#include <array>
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

/// The same GPU, with pages of its own for each allocation from malloc() and mallocPitch(). CUDA
/// packs small allocations into one page, and a process that is given one of them gets the page.
std::unique_ptr<Device> openGpuForSharing();
/// The cudaIpcMemHandle_t by which another process maps such an allocation. Throws an Error if the
/// system does not let processes share device memory.
std::array<char, 64> sharingHandleOf(void* allocation);

} // namespace strideview

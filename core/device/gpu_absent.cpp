#include "core/base/error.h"
#include "core/device/gpu.h"

namespace strideview {

GpuSurvey surveyGpus() {
    return {{}, "this Strideview was built without nvcc, the CUDA compiler"};
}

std::unique_ptr<Device> openGpu() {
    throw Error("no GPU can be used: " + surveyGpus().obstacle);
}

std::unique_ptr<Device> openGpuForSharing() {
    return openGpu();
}

std::array<char, 64> sharingHandleOf(void* /*allocation*/) {
    throw Error(surveyGpus().obstacle);
}

} // namespace strideview

#include "core/base/error.h"
#include "core/device/gpu.h"
#include "kernels/channels.h"
#include "kernels/interop_texture.h"
#include "kernels/launcher.h"

namespace strideview {

std::unique_ptr<Launcher> makeGpuLauncher() {
    return nullptr;
}

std::unique_ptr<InteropTexture> InteropTexture::registerTexture(unsigned /*texture*/) {
    throw Error(surveyGpus().obstacle);
}

Status separateChannelsOnGpu(const MatrixView& /*pixels*/, std::size_t /*channels*/,
                             std::size_t /*elementBytes*/, const MatrixView& /*planes*/) {
    return Status::NotSupported;
}

} // namespace strideview

#include "kernels/launcher.h"

#include "core/base/error.h"

namespace strideview {

Status Launcher::launchWith(Kernel kernel, ElementType type, const MatrixView& in,
                            const MatrixView& out, double* change,
                            const KernelArguments& /*arguments*/) {
    const bool plain =
        kernel <= Kernel::Relax && in.addressing != Addressing::TextureTable && !in.isRagged();
    return plain ? launch(kernel, type, in, out, change) : Status::NotSupported;
}

std::unique_ptr<FftPlan> Launcher::planFft(ElementType /*type*/, const MatrixView& /*in*/,
                                           const MatrixView& /*out*/) {
    throw Error("this device has no FFT library");
}

} // namespace strideview

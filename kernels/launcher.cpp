#include "kernels/launcher.h"

#include "core/base/error.h"

#include <chrono>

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

Status Launcher::launchTuned(Kernel kernel, ElementType type, const MatrixView& in,
                             const MatrixView& out, double* change,
                             const KernelArguments& arguments) {
    return launchWith(kernel, type, in, out, change, arguments);
}

double Launcher::millisecondsOf(const std::function<void()>& work) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    work();
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

bool hasTunedForm(Kernel kernel, ElementType type, Addressing input) {
    if (input == Addressing::TextureTable) {
        return false;
    }
    return kernel == Kernel::Transpose ||
           (kernel == Kernel::Relax &&
            (type == ElementType::Float32 || type == ElementType::Float64));
}

} // namespace strideview

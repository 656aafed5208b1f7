#include "core/base/error.h"
#include "kernels/fft.h"
#include "kernels/gpu_kernels.h"
#include "kernels/launcher.h"
#include "kernels/paint_gpu.h"
#include "kernels/tuned/tuned_form.h"
#include "kernels/tuned/tuned_gpu.h"

namespace strideview {
namespace {

void requireTiming(cudaError_t error) {
    if (error != cudaSuccess) {
        cudaGetLastError();
        throw Error(std::string("timing with CUDA events returned ") + cudaGetErrorName(error));
    }
}

using CudaEvent = std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)>;

CudaEvent makeEvent() {
    cudaEvent_t event = nullptr;
    requireTiming(cudaEventCreate(&event));
    return {event, cudaEventDestroy};
}

class GpuLauncher final : public Launcher {
public:
    Status launch(Kernel kernel, ElementType type, const MatrixView& in, const MatrixView& out,
                  double* change) override {
        return launchWith(kernel, type, in, out, change, {});
    }

    Status launchWith(Kernel kernel, ElementType type, const MatrixView& in, const MatrixView& out,
                      double* change, const KernelArguments& arguments) override {
        return static_cast<Status>(launchRuleKernel(kernel, type, in, out, change, arguments));
    }

    Status launchTuned(Kernel kernel, ElementType type, const MatrixView& in, const MatrixView& out,
                       double* change, const KernelArguments& arguments) override {
        if (!takesTunedForm(kernel, type, in, out)) {
            return launchWith(kernel, type, in, out, change, arguments);
        }
        return static_cast<Status>(kernel == Kernel::Relax ? launchTunedRelax(type, in, out, change)
                                                           : launchTunedTranspose(type, in, out));
    }

    double millisecondsOf(const std::function<void()>& work) override {
        const CudaEvent start = makeEvent();
        const CudaEvent end = makeEvent();
        requireTiming(cudaEventRecord(start.get()));
        work();
        requireTiming(cudaEventRecord(end.get()));
        requireTiming(cudaEventSynchronize(end.get()));
        float milliseconds = 0;
        requireTiming(cudaEventElapsedTime(&milliseconds, start.get(), end.get()));
        return milliseconds;
    }

    std::unique_ptr<FftPlan> planFft(ElementType type, const MatrixView& in,
                                     const MatrixView& out) override {
        // cuFFT's own version is one behind its toolkit's.
        const std::string name = "libcufft.so." + std::to_string(CUDART_VERSION / 1000 - 1);
        return planCufft({name, STRIDEVIEW_CUDA_LIBRARIES "/" + name}, type, in, out);
    }

    Status paint(ElementType type, const MatrixView& matrix, const Viewport& viewport,
                 Rgba* pixels) override {
        return static_cast<Status>(launchPaintKernel(type, matrix, viewport, pixels, 0));
    }
};

} // namespace

std::unique_ptr<Launcher> makeGpuLauncher() {
    return std::make_unique<GpuLauncher>();
}

} // namespace strideview

#include "kernels/gpu_kernels.h"
#include "kernels/launcher.h"

namespace strideview {
namespace {

class GpuLauncher final : public Launcher {
public:
    Status launch(Kernel kernel, ElementType type, const MatrixView& in, const MatrixView& out,
                  double* change) override {
        return static_cast<Status>(launchRuleKernel(kernel, type, in, out, change));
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

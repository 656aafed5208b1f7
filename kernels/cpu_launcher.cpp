#include "kernels/dispatch.h"
#include "kernels/fft.h"
#include "kernels/launcher.h"
#include "kernels/paint_cpu.h"
#include "kernels/row_bands.h"
#include "kernels/tuned/tuned_cpu.h"
#include "kernels/tuned/tuned_form.h"

namespace strideview {
namespace {

class CpuLauncher final : public Launcher {
public:
    explicit CpuLauncher(SimulatedDevice& device) : m_device(device), m_reach{&device} {}

    Status launch(Kernel kernel, ElementType type, const MatrixView& in, const MatrixView& out,
                  double* change) override {
        return launchWith(kernel, type, in, out, change, {});
    }

    Status launchWith(Kernel kernel, ElementType type, const MatrixView& in, const MatrixView& out,
                      double* change, const KernelArguments& arguments) override {
        const auto runRule = [&](auto tag) {
            run<typename decltype(tag)::Type>(in, out, change, arguments);
        };
        const bool known = out.addressing != Addressing::TextureTable &&
                           dispatchRule<SimulatedReach>(kernel, type, runRule);
        return known ? Status::Success : Status::InvalidValue;
    }

    Status launchTuned(Kernel kernel, ElementType type, const MatrixView& in, const MatrixView& out,
                       double* change, const KernelArguments& arguments) override {
        if (!takesTunedForm(kernel, type, in, out)) {
            return launchWith(kernel, type, in, out, change, arguments);
        }
        if (kernel == Kernel::Relax) {
            relaxVectorised(m_device, type, in, out, change);
        } else {
            transposeTiled(m_device, type, in, out);
        }
        return Status::Success;
    }

    std::unique_ptr<FftPlan> planFft(ElementType type, const MatrixView& in,
                                     const MatrixView& out) override {
        return planFftw(m_device, type, in, out);
    }

    Status paint(ElementType type, const MatrixView& matrix, const Viewport& viewport,
                 Rgba* pixels) override {
        return paintOnCpu(m_device, type, matrix, viewport, pixels);
    }

private:
    template <class Rule>
    void run(const MatrixView& in, const MatrixView& out, double* change,
             const KernelArguments& arguments) {
        sumOverRows(m_device, out, isWorthThreads(in), change,
                    [&](std::size_t slice, std::size_t row) {
                        const Rule rule(in, out, slice, row, m_reach, arguments);
                        const std::size_t columns = out.columnsOf(row, m_reach);
                        double sum = 0;
                        for (std::size_t column = 0; column < columns; ++column) {
                            sum += rule.apply(column);
                        }
                        return sum;
                    });
    }

    SimulatedDevice& m_device;
    SimulatedReach m_reach;
};

} // namespace

std::unique_ptr<Launcher> makeCpuLauncher(SimulatedDevice& device) {
    return std::make_unique<CpuLauncher>(device);
}

} // namespace strideview

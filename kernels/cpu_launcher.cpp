#include "kernels/dispatch.h"
#include "kernels/fft.h"
#include "kernels/launcher.h"
#include "kernels/paint_cpu.h"
#include "kernels/simulated_reach.h"

#include <algorithm>
#include <numeric>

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
        // The sum is taken band by band, so that it does not depend on the number of threads.
        const std::size_t rows = out.slices * out.rows;
        const std::size_t bandRows = divideRoundingUp(rows, 256);
        std::vector<double> sums(divideRoundingUp(rows, bandRows));
        const bool threaded = in.slices * in.rows * in.columns >= cellsWorthThreads;
        forEachOn(m_device, sums.size(), threaded, [&](std::size_t band) {
            double sum = 0;
            for (std::size_t row = band * bandRows; row < std::min(rows, (band + 1) * bandRows);
                 ++row) {
                const Rule rule(in, out, row / out.rows, row % out.rows, m_reach, arguments);
                const std::size_t columns = out.columnsOf(row % out.rows, m_reach);
                for (std::size_t column = 0; column < columns; ++column) {
                    sum += rule.apply(column);
                }
            }
            sums[band] = sum;
        });
        forEachOn(m_device, change != nullptr ? 1 : 0, false, [&](std::size_t /*once*/) {
            *m_reach(change, 1) += std::accumulate(sums.begin(), sums.end(), 0.0);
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

#include "core/device/simulated_device.h"
#include "kernels/dispatch.h"
#include "kernels/launcher.h"

#include <algorithm>
#include <atomic>
#include <numeric>

namespace strideview {
namespace {

struct BadAccess : std::exception {};

struct SimulatedReach {
    const SimulatedDevice* device;

    template <class T>
    T* operator()(T* pointer, std::size_t count) const {
        std::byte* storage = device->reach(static_cast<const void*>(pointer), count * sizeof(T));
        if (storage == nullptr) {
            throw BadAccess();
        }
        return reinterpret_cast<T*>(storage);
    }
};

/// Below this, waking other threads costs more than they save.
constexpr std::size_t cellsWorthThreads = 1 << 18;

class CpuLauncher final : public Launcher {
public:
    explicit CpuLauncher(SimulatedDevice& device) : m_device(device), m_reach{&device} {}

    Status launch(Kernel kernel, ElementType type, const MatrixView& in, const MatrixView& out,
                  double* change) override {
        const bool known = dispatchRule<SimulatedReach>(
            kernel, type, [&](auto tag) { run<typename decltype(tag)::Type>(in, out, change); });
        return known ? Status::Success : Status::InvalidValue;
    }

    Status paint(ElementType type, const MatrixView& matrix, const Viewport& viewport,
                 Rgba* pixels) override {
        const auto width = static_cast<std::size_t>(viewport.width);
        std::vector<CellSpan> columns;
        columns.reserve(width);
        for (int x = 0; x < viewport.width; ++x) {
            columns.push_back(
                cellsOfPixel(x, viewport.left, viewport.cellsPerPixel, matrix.columns));
        }
        visitElementType(type, [&]<class T>(T /*type*/) {
            forEach(static_cast<std::size_t>(viewport.height), true, [&](std::size_t y) {
                const CellSpan rows = cellsOfPixel(static_cast<int>(y), viewport.top,
                                                   viewport.cellsPerPixel, matrix.rows);
                Rgba* line = m_reach(pixels + y * width, width);
                for (std::size_t x = 0; x < width; ++x) {
                    const bool sameCells = x > 0 && columns[x].begin == columns[x - 1].begin &&
                                           columns[x].end == columns[x - 1].end;
                    line[x] = sameCells
                                  ? line[x - 1]
                                  : paintCells<T>(matrix, viewport, rows, columns[x], m_reach);
                }
            });
        });
        return Status::Success;
    }

private:
    template <class Work>
    void forEach(std::size_t count, bool threaded, const Work& work) {
        std::atomic<bool> faulted = false;
#pragma omp parallel for schedule(static) if (threaded)
        for (std::size_t index = 0; index < count; ++index) {
            try {
                work(index);
            } catch (const BadAccess&) {
                faulted = true;
            }
        }
        if (faulted) {
            m_device.fault(Status::IllegalAddress);
        }
    }

    template <class Rule>
    void run(const MatrixView& in, const MatrixView& out, double* change) {
        // The sum is taken band by band, so that it does not depend on the number of threads.
        const std::size_t rows = out.slices * out.rows;
        const std::size_t bandRows = divideRoundingUp(rows, 256);
        std::vector<double> sums(divideRoundingUp(rows, bandRows));
        forEach(sums.size(), rows * out.columns >= cellsWorthThreads, [&](std::size_t band) {
            double sum = 0;
            for (std::size_t row = band * bandRows; row < std::min(rows, (band + 1) * bandRows);
                 ++row) {
                const Rule rule(in, out, row / out.rows, row % out.rows, m_reach);
                for (std::size_t column = 0; column < out.columns; ++column) {
                    sum += rule.apply(column);
                }
            }
            sums[band] = sum;
        });
        forEach(change != nullptr ? 1 : 0, false, [&](std::size_t /*once*/) {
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

#include "core/base/error.h"
#include "core/device/simulated_device.h"
#include "kernels/fft.h"

#include <fftw3.h>
#include <mutex>

namespace strideview {
namespace {

/// Of FFTW's calls, only those that execute may run in several threads at once.
std::mutex& plannerMutex() {
    static std::mutex mutex;
    return mutex;
}

/// FFTW has a set of functions for each precision.
template <class Value, auto Make, auto Execute, auto Destroy>
class FftwPlan final : public FftPlan {
public:
    FftwPlan(SimulatedDevice& device, const MatrixView& in, const MatrixView& out) {
        const auto reach = [&device](const MatrixView& view) {
            const std::size_t bytes =
                (view.slices * view.rows - 1) * view.pitchBytes + view.columns * sizeof(Value);
            return reinterpret_cast<Value*>(device.reach(view.base, bytes));
        };
        const auto count = [](std::size_t size) { return static_cast<std::ptrdiff_t>(size); };
        const std::ptrdiff_t inPitch = count(in.pitchBytes / sizeof(Value));
        const std::ptrdiff_t outPitch = count(out.pitchBytes / sizeof(Value));
        const std::ptrdiff_t rows = count(in.rows);
        const std::array<fftw_iodim64, 2> axes{
            {{rows, inPitch, outPitch}, {count(in.columns), 1, 1}}};
        const fftw_iodim64 slices{count(in.slices), rows * inPitch, rows * outPitch};
        // FFTW ends the process if it finds no memory for its tables, which an axis of prime
        // length makes several times its own size.
        requireHostBytes(8 * (in.rows + in.columns) * sizeof(Value), "FFTW's tables");
        if (reach(in) != nullptr && reach(out) != nullptr) {
            const std::scoped_lock lock(plannerMutex());
            // Any other effort than an estimate overwrites the input while planning.
            m_plan = Make(2, axes.data(), 1, &slices, reach(in), reach(out), FFTW_FORWARD,
                          FFTW_ESTIMATE);
        }
        if (m_plan == nullptr) {
            throw Error("FFTW cannot transform these allocations");
        }
    }

    ~FftwPlan() override {
        const std::scoped_lock lock(plannerMutex());
        Destroy(m_plan);
    }

    void execute() override { Execute(m_plan); }

private:
    decltype(Make(0, nullptr, 0, nullptr, nullptr, nullptr, 0, 0)) m_plan = nullptr;
};

} // namespace

std::unique_ptr<FftPlan> planFftw(SimulatedDevice& device, ElementType type, const MatrixView& in,
                                  const MatrixView& out) {
    using Single =
        FftwPlan<fftwf_complex, fftwf_plan_guru64_dft, fftwf_execute, fftwf_destroy_plan>;
    using Double = FftwPlan<fftw_complex, fftw_plan_guru64_dft, fftw_execute, fftw_destroy_plan>;
    if (type == ElementType::Complex64) {
        return std::make_unique<Single>(device, in, out);
    }
    return std::make_unique<Double>(device, in, out);
}

} // namespace strideview

#include "kernels/kernel_run.h"

#include "core/base/error.h"

#include <cmath>
#include <fmt/core.h>
#include <utility>

namespace strideview {
namespace {

/// An FFT library takes one allocation, so it cannot write to a table's pieces.
std::optional<Placement> workPlacement(Kernel kernel, const Placement& input) {
    if (kernel == Kernel::Fft && resultPlacement(kernel, input).hasTable()) {
        return Placement{Layout::Flat, input.shape, input.type};
    }
    return std::nullopt;
}

} // namespace

std::vector<Placement> placementsOfRun(Kernel kernel, const Placement& input) {
    std::vector<Placement> placements{input};
    if (const std::optional<Placement> work = workPlacement(kernel, input)) {
        placements.push_back(*work);
    }
    if (kernel != Kernel::RelaxRedBlack) {
        placements.push_back(resultPlacement(kernel, input));
    }
    return placements;
}

KernelRun::KernelRun(Runtime& runtime, Launcher& launcher, Kernel kernel, DeviceMatrix input,
                     const DeviceNames& resultNames, bool measure)
    : m_launcher(launcher), m_kernel(kernel), m_input(std::move(input)) {
    const Placement& placement = m_input.placement();
    if ((placement.isRagged() && kernel != Kernel::Copy && kernel != Kernel::RowBounds) ||
        (kernel == Kernel::Fft && !isComplex(placement.type))) {
        throw Error(fmt::format("{} cannot run on {}{}", nameOf(kernel),
                                placement.isRagged() ? "ragged rows of " : "",
                                nameOf(placement.type)));
    }
    if (const std::optional<Placement> work = workPlacement(kernel, placement)) {
        m_work.emplace(runtime, *work, DeviceNames{"d_work", {}, resultNames.array});
    }
    if (kernel != Kernel::RelaxRedBlack) {
        m_result.emplace(runtime, resultPlacement(kernel, placement), resultNames, &m_input);
    }
    if (kernel == Kernel::Fft) {
        m_fft = launcher.planFft(placement.type, fftSource().view(), fftTarget().view());
    }
    if (measure) {
        const Shape one = Shape::vector(1);
        m_hostChange = runtime.allocate(Allocator::Host, {"h_change", ElementType::Float64, one});
        m_change = runtime.allocate(Allocator::Linear, {"d_change", ElementType::Float64, one});
    }
}

void KernelRun::setAngle(double degrees) {
    if (!std::isfinite(degrees)) {
        throw Error("the angle is not a finite number");
    }
    m_degrees = degrees;
    m_arguments = KernelArguments::turning(degrees);
}

std::optional<double> KernelRun::advance(Runtime& runtime) {
    auto* change = static_cast<double*>(m_change.pointer());
    if (change != nullptr) {
        runtime.clear(change, sizeof(double));
    }
    if (sweeps(m_kernel)) {
        relax(runtime);
    } else if (m_kernel == Kernel::Fft) {
        transform(runtime);
    } else {
        launch(runtime, m_kernel, m_input, *m_result);
    }
    ++m_launches;
    if (change == nullptr) {
        return std::nullopt;
    }
    runtime.copy(m_hostChange.pointer(), change, sizeof(double), CopyKind::DeviceToHost);
    return *static_cast<double*>(m_hostChange.pointer()) /
           static_cast<double>(m_input.placement().shape.elements());
}

double KernelRun::timedAdvance(Runtime& runtime) {
    m_milliseconds = 0;
    advance(runtime);
    return *std::exchange(m_milliseconds, std::nullopt);
}

void KernelRun::start(const std::function<void()>& work) {
    if (m_milliseconds) {
        *m_milliseconds += m_launcher.millisecondsOf(work);
    } else {
        work();
    }
}

void KernelRun::launch(Runtime& runtime, Kernel kernel, const DeviceMatrix& from,
                       const DeviceMatrix& to, std::string_view purpose) {
    const MatrixView in = from.view();
    const MatrixView out = to.view();
    const LaunchGeometry size = LaunchGeometry::covering(out);
    m_lastLaunch = {std::string(nameOf(kernel)),
                    size.grid,
                    size.block,
                    {in.base},
                    to.pieces(),
                    std::string(purpose.empty() ? purposeOf(kernel) : purpose)};
    if (&to != &from) {
        m_lastLaunch.arguments.push_back(out.base);
    }
    if (in.lengths != nullptr) {
        m_lastLaunch.arguments.push_back(in.lengths);
    }
    auto* change = static_cast<double*>(m_change.pointer());
    if (change != nullptr) {
        m_lastLaunch.arguments.push_back(change);
        m_lastLaunch.written.push_back(change);
    }
    if (kernel == Kernel::Rotate) {
        m_lastLaunch.values = {fmt::format("angle {}°", m_degrees)};
    } else if (kernel == Kernel::RelaxRedBlack) {
        m_lastLaunch.values = {m_arguments.parity == 0 ? "even cells" : "odd cells"};
    }
    const auto launcher = m_tuned ? &Launcher::launchTuned : &Launcher::launchWith;
    Status status = Status::Success;
    start([&] {
        status =
            (m_launcher.*launcher)(kernel, from.placement().type, in, out, change, m_arguments);
    });
    runtime.finishLaunch(m_lastLaunch, status);
}

void KernelRun::relax(Runtime& runtime) {
    if (m_kernel == Kernel::RelaxRedBlack) {
        for (const unsigned parity : {0U, 1U}) {
            m_arguments.parity = parity;
            launch(runtime, m_kernel, m_input, m_input);
        }
    } else if (m_input.placement().layout == Layout::StackedTexture) {
        if (m_launches > 0) {
            start([&] { m_input.refill(runtime, m_result->view()); });
        }
        launch(runtime, m_kernel, m_input, *m_result);
    } else {
        launch(runtime, m_kernel, latest(), &latest() == &m_input ? *m_result : m_input);
    }
}

const DeviceMatrix& KernelRun::fftSource() const {
    return m_input.placement().hasTable() ? fftTarget() : m_input;
}

void KernelRun::transform(Runtime& runtime) {
    if (&fftSource() != &m_input) {
        launch(
            runtime, Kernel::Copy, m_input, fftSource(),
            "cuFFT takes one allocation and cannot follow a table, so a kernel first gathers the "
            "elements into one.");
    }
    const bool single = m_input.placement().type == ElementType::Complex64;
    m_lastLaunch = {.kernel = single ? "cufftExecC2C" : "cufftExecZ2Z",
                    .arguments = {fftSource().view().base, fftTarget().view().base},
                    .written = fftTarget().pieces(),
                    .purpose = std::string(purposeOf(m_kernel)),
                    .values = {"CUFFT_FORWARD"},
                    .library = true};
    if (isPitched(fftTarget().placement().layout)) {
        m_lastLaunch.purpose += " Its plan knows the pitch, so it skips the padding.";
    }
    if (runtime.device().info().simulated) {
        m_lastLaunch.purpose += " On the simulated device, FFTW does the work.";
    }
    start([this] { m_fft->execute(); });
    runtime.finishLaunch(m_lastLaunch, Status::Success);
    if (m_work) {
        launch(runtime, Kernel::Copy, *m_work, *m_result,
               "A kernel spreads the transform from the one allocation over the result's table.");
    }
}

DeviceMatrix& KernelRun::rewind() {
    m_launches = 0;
    return m_input;
}

const DeviceMatrix& KernelRun::latest() const {
    const bool toAndFro =
        m_kernel == Kernel::Relax && m_input.placement().layout != Layout::StackedTexture;
    const bool inResult = toAndFro ? m_launches % 2 == 1 : m_launches > 0;
    return m_result && inResult ? *m_result : m_input;
}

std::vector<const void*> KernelRun::writableBlocks() const {
    std::vector<const void*> blocks = m_input.pieces();
    for (const std::optional<DeviceMatrix>* matrix : {&m_result, &m_work}) {
        if (*matrix) {
            const std::vector<const void*> pieces = (*matrix)->pieces();
            blocks.insert(blocks.end(), pieces.begin(), pieces.end());
        }
    }
    if (m_change.pointer() != nullptr) {
        blocks.push_back(m_change.pointer());
        blocks.push_back(m_hostChange.pointer());
    }
    return blocks;
}

} // namespace strideview

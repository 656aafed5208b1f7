#include "app/bench/targets/targets.h"

#include "app/bench/bench.h"
#include "app/bench/targets/live_frame_timing.h"
#include "app/jobs/workload.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/layout/host_matrix.h"
#include "kernels/backend.h"
#include "kernels/kernel_run.h"
#include "kernels/tuned/threaded_copy.h"

namespace strideview {
namespace {

/// The time budget of each figure. Within it, quick work gets the greatest number of samples.
constexpr double patienceMilliseconds = 1000;

/// Fills in the times of one target at a time, or throws an Error.
class TargetTimer {
public:
    TargetTimer(const TargetRequest& request, const Backend& backend)
        : m_request(request),
          m_backend(backend),
          m_sampling{request.repeats, patienceMilliseconds} {}

    void timeKernel(Target& target, Kernel kernel, Layout layout, bool residual) {
        Runtime runtime(gpu());
        KernelRun run = tunedRun(runtime, *m_backend.launcher, kernel, layout, residual);
        const DeviceMatrix from = uploaded(runtime, Layout::Flat);
        const DeviceMatrix to(runtime, from.placement());
        const auto copy = [&] {
            runtime.copy(to.view().base, from.view().base, matrix()->bytes().size(),
                         CopyKind::DeviceToDevice);
        };
        timeAgainst(
            target, [&] { return run.timedAdvance(runtime); },
            [&] { return m_backend.launcher->millisecondsOf(copy); });
    }

    void timeSlabUpload(Target& target) {
        Runtime runtime(gpu());
        DeviceMatrix flat = uploaded(runtime, Layout::Flat);
        const auto slab = [&] {
            std::optional<DeviceMatrix> kept; // so that freeing it is not timed
            return wallMillisecondsOf(gpu(), [&] { kept = uploaded(runtime, Layout::JaggedSlab); });
        };
        timeAgainst(target, slab, [&] {
            return wallMillisecondsOf(gpu(), [&] { flat.upload(viewOf(*matrix())); });
        });
    }

    void timeFrame(Target& target) {
        requireInterop();
        target.time = timeLiveFrame(matrix(), m_sampling);
    }

    void timeOwnKernelFrame(Target& target) {
        requireInterop();
        const std::vector<Timing> timings = timeOwnAndBuiltInFrames(matrix(), m_sampling);
        target.time = timings.front();
        target.referenceTime = timings.back();
    }

    void timeCpuRelax(Target& target) {
        const Backend cpu = Backend::open(DeviceChoice::Simulated);
        Runtime runtime(*cpu.device);
        KernelRun run = tunedRun(runtime, *cpu.launcher, Kernel::Relax, Layout::Pitched, true);
        Matrix to(m_request.shape, ElementType::Float32);
        const auto copy = [&] { copyOnKernelThreads(matrix()->bytes(), to.bytes().data()); };
        timeAgainst(
            target, [&] { return run.timedAdvance(runtime); },
            [&] { return cpu.launcher->millisecondsOf(copy); });
    }

private:
    Device& gpu() {
        if (m_backend.device->info().simulated) {
            throw Error("it needs a GPU");
        }
        return *m_backend.device;
    }

    void requireInterop() {
        gpu();
        if (!m_request.interop) {
            throw Error("it needs --interop and a display");
        }
    }

    const std::shared_ptr<const Matrix>& matrix() {
        if (!m_matrix) {
            m_matrix =
                std::make_shared<const Matrix>(randomMatrix(m_request.shape, ElementType::Float32));
        }
        return m_matrix;
    }

    DeviceMatrix uploaded(Runtime& runtime, Layout layout) {
        DeviceMatrix onDevice(runtime, placementOf(layout, *matrix()));
        onDevice.upload(viewOf(*matrix()));
        return onDevice;
    }

    KernelRun tunedRun(Runtime& runtime, Launcher& launcher, Kernel kernel, Layout layout,
                       bool residual) {
        requireRoom(runtime.device(), placementsFor(*matrix(), {layout}, kernel),
                    matrix()->bytes().size());
        KernelRun run(runtime, launcher, kernel, uploaded(runtime, layout), {}, residual);
        run.setTuned(true);
        return run;
    }

    void timeAgainst(Target& target, const TimedWork& work, const TimedWork& reference) const {
        const std::vector<Timing> timings = timeInTurns({work, reference}, m_sampling);
        target.time = timings.front();
        target.referenceTime = timings.back();
    }

    const TargetRequest& m_request;
    const Backend& m_backend;
    Sampling m_sampling;
    std::shared_ptr<const Matrix> m_matrix;
};

struct TargetBenchmark {
    Target target;
    std::function<void(TargetTimer&, Target&)> time;
};

TargetBenchmark kernelBenchmark(Kernel kernel, Layout layout, bool residual, double share) {
    const std::string what(nameOf(kernel));
    const std::string where(nameOf(layout));
    return {{what + "_" + where + (residual ? "_residual" : ""),
             what + ", " + where + (residual ? ", with the residual" : ""), "device copy",
             Goal::ShareOfRate, share},
            [=](TargetTimer& timer, Target& target) {
                timer.timeKernel(target, kernel, layout, residual);
            }};
}

std::vector<TargetBenchmark> allBenchmarks() {
    return {kernelBenchmark(Kernel::Relax, Layout::Pitched, false, 0.88),
            kernelBenchmark(Kernel::Relax, Layout::Flat, false, 0.80),
            kernelBenchmark(Kernel::Relax, Layout::Jagged, false, 0.80),
            kernelBenchmark(Kernel::Relax, Layout::Pitched, true, 0.80),
            kernelBenchmark(Kernel::Transpose, Layout::Pitched, false, 0.80),
            {{"jagged_slab_upload", "jagged-slab, allocate and upload", "flat upload",
              Goal::MultipleOfTime, 1.1},
             &TargetTimer::timeSlabUpload},
            {{"live_frame", "Live frame of 1920 × 1080", "", Goal::Milliseconds, 1},
             &TargetTimer::timeFrame},
            {{"own_kernel_frame", "Live frame of a user's relax", "built-in plain relax",
              Goal::MultipleOfTime, 1.2},
             &TargetTimer::timeOwnKernelFrame},
            {{"cpu_relax", "relax on the CPU, " + counted(kernelThreads(), "thread"), "memcpy",
              Goal::ShareOfRate, 0.6},
             &TargetTimer::timeCpuRelax}};
}

} // namespace

double Target::figure() const {
    if (goal == Goal::Milliseconds) {
        return time.median;
    }
    return goal == Goal::ShareOfRate ? referenceTime.median / time.median
                                     : time.median / referenceTime.median;
}

bool Target::isMet() const {
    return skipped.empty() && (goal == Goal::ShareOfRate ? figure() >= limit : figure() <= limit);
}

std::vector<Target> measureTargets(const TargetRequest& request, const Backend& backend,
                                   const Progress& progress) {
    TargetTimer timer(request, backend);
    std::vector<TargetBenchmark> benchmarks = allBenchmarks();
    std::vector<Target> targets;
    for (TargetBenchmark& benchmark : benchmarks) {
        progress.report(targets.size(), benchmarks.size());
        try {
            benchmark.time(timer, benchmark.target);
        } catch (const Error& error) {
            benchmark.target.skipped = error.what();
        }
        targets.push_back(std::move(benchmark.target));
    }
    return targets;
}

} // namespace strideview

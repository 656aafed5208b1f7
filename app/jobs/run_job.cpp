#include "app/jobs/run_job.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/layout/host_matrix.h"
#include "core/matrix/statistics.h"
#include "core/trace/recorder.h"
#include "kernels/kernel_run.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <list>

namespace strideview {
namespace {

/// What one layout holds while the job runs.
struct LayoutRun {
    Placement placement;
    std::optional<HostMatrix> hostInput{};
    std::optional<HostMatrix> hostResult{};
    std::optional<DeviceMatrix> input{};
    std::optional<KernelRun> run{};
};

std::string inputName(const char* prefix, Layout layout) {
    constexpr std::array nouns{"a", "rows", "slices"};
    return fmt::format("{}_{}", prefix,
                       layout == Layout::StackedTexture ? "a"
                                                        : nouns.at(indexOf(addressingOf(layout))));
}

/// The result's colour scale, which has to be known before the result is.
ShadeRange expectedRange(Kernel kernel, const Shape& shape, ShadeRange input) {
    if (kernel == Kernel::Fft) {
        // By Parseval's theorem, no slice's root mean square magnitude is above this.
        const double high = input.high * std::sqrt(static_cast<double>(shape.rows * shape.columns));
        return {0, std::isfinite(high) ? high : input.high};
    }
    return kernel == Kernel::Rotate
               ? ShadeRange{std::min(input.low, 0.0), std::max(input.high, 0.0)}
               : input;
}

/// How many sweeps become steps of their own, with their results. Those after them fold into one
/// step, so that a million sweeps do not make a million copies of the matrix.
std::size_t sweepsToldSingly(const Placement& placement) {
    constexpr std::size_t budgetBytes = std::size_t{128} << 20;
    constexpr std::size_t leastPieceBytes = 2048;
    const std::size_t bytes =
        placement.pieceCount() * std::max(placement.pieceBytes(), leastPieceBytes);
    return std::clamp<std::size_t>(budgetBytes / bytes, 1, 1000);
}

class MatrixRun {
public:
    MatrixRun(const Matrix& matrix, const RunRequest& request, const Backend& backend,
              Recorder* recorder, Runtime& runtime, std::function<void()> heartbeat)
        : m_matrix(matrix),
          m_request(request),
          m_backend(backend),
          m_recorder(recorder),
          m_runtime(runtime),
          m_heartbeat(std::move(heartbeat)) {
        if (recorder != nullptr) {
            const Shape& shape = matrix.shape();
            const ShadeRange range = shadeRangeOf(matrix);
            const auto [low, high] = expectedRange(request.kernel, shape, range);
            m_inputArray = recorder->defineArray({"input", shape, range.low, range.high});
            m_resultArray =
                recorder->defineArray({"result", resultShape(request.kernel, shape), low, high});
            if (matrix.isRagged()) {
                m_lengthsArray = recorder->defineArray({"row lengths", Shape::vector(shape.rows), 0,
                                                        static_cast<double>(shape.columns)});
            }
        }
    }

    void run(RunOutcome& outcome) {
        std::list<LayoutRun> lanes;
        for (const Layout layout : m_request.layouts) {
            upload(lanes.emplace_back(placementOf(layout, m_matrix)), outcome);
        }
        outcome.uploadedStep = m_runtime.callCount() - 1;
        for (LayoutRun& layoutRun : lanes) {
            compute(layoutRun, outcome);
        }
        for (LayoutRun& layoutRun : lanes) {
            beginSection(layoutRun, "free");
            layoutRun.run.reset();
            layoutRun.hostInput.reset();
            if (m_request.keepResult && &layoutRun == &lanes.back()) {
                outcome.result = layoutRun.hostResult->gather();
            }
            layoutRun.hostResult.reset();
        }
        outcome.steps = m_runtime.callCount();
    }

private:
    void beginSection(const LayoutRun& layoutRun, std::string_view stage) {
        if (m_recorder != nullptr) {
            m_recorder->beginSection(
                fmt::format("{}: {}", nameOf(layoutRun.placement.layout), stage));
        }
    }

    void groupAs(std::string label) {
        if (m_recorder != nullptr) {
            m_recorder->groupAs(std::move(label));
        }
    }

    void upload(LayoutRun& layoutRun, RunOutcome& outcome) {
        const Layout layout = layoutRun.placement.layout;
        beginSection(layoutRun, "upload");
        layoutRun.hostInput.emplace(m_runtime, layoutRun.placement, inputName("h", layout),
                                    m_inputArray, &m_matrix);
        const bool textures = layout == Layout::StackedTexture;
        layoutRun.input.emplace(m_runtime, layoutRun.placement,
                                DeviceNames{textures ? "d_textures" : inputName("d", layout),
                                            textures ? "h_textures" : "h_ptrs", m_inputArray,
                                            m_lengthsArray});
        layoutRun.input->upload(layoutRun.hostInput->view());
        if (isPitched(layout)) {
            outcome.pitchBytes = layoutRun.input->view().pitchBytes;
        }
    }

    void compute(LayoutRun& layoutRun, RunOutcome& outcome) {
        beginSection(layoutRun, nameOf(m_request.kernel));
        KernelRun& run = layoutRun.run.emplace(
            m_runtime, *m_backend.launcher, m_request.kernel, std::move(*layoutRun.input),
            DeviceNames{"d_out", "h_out_ptrs", m_resultArray}, m_request.tolerance.has_value());
        run.setAngle(m_request.angle);
        sweep(run, outcome);
        beginSection(layoutRun, "download");
        layoutRun.hostResult.emplace(m_runtime, run.latest().placement(), "h_out", m_resultArray);
        run.latest().download(layoutRun.hostResult->view());
    }

    void sweep(KernelRun& run, RunOutcome& outcome) {
        const std::size_t singly = sweepsToldSingly(run.latest().placement());
        Runtime untold(m_runtime.device());
        const bool refills =
            run.input().placement().layout == Layout::StackedTexture && m_request.iterations > 1;
        groupAs(m_request.tolerance ? "sweep, then read the change"
                : refills           ? "sweep, and refill the arrays"
                                    : "");
        while (run.launches() < m_request.iterations) {
            m_heartbeat();
            const bool told = run.launches() < singly;
            run.setTuned(!told || m_recorder == nullptr); // a step shows the plain kernel's grid
            outcome.residual = run.advance(told ? m_runtime : untold);
            if (outcome.residual && !std::isfinite(*outcome.residual)) {
                throw Error(fmt::format(
                    "{} cannot converge: the change per cell is not finite, because the "
                    "matrix holds NaN, infinities or values that overflow; give a number "
                    "of iterations without a tolerance",
                    nameOf(m_request.kernel)));
            }
            if (outcome.residual && outcome.residual < m_request.tolerance) {
                break;
            }
        }
        groupAs("");
        outcome.iterations = run.launches();
        if (run.launches() > singly) {
            LaunchCall rest = run.lastLaunch();
            const std::size_t untoldSweeps = run.launches() - singly;
            rest.repeats = untoldSweeps * (m_request.kernel == Kernel::RelaxRedBlack ? 2 : 1);
            rest.values.clear();
            rest.written = run.writableBlocks();
            rest.purpose =
                fmt::format("This step stands for the last {}. Only the memory after the "
                            "final one was recorded.",
                            counted(untoldSweeps, "sweep"));
            m_runtime.finishLaunch(rest, Status::Success);
        }
    }

    const Matrix& m_matrix;
    const RunRequest& m_request;
    const Backend& m_backend;
    Recorder* m_recorder;
    Runtime& m_runtime;
    std::function<void()> m_heartbeat;
    std::optional<ArrayId> m_inputArray;
    std::optional<ArrayId> m_resultArray;
    std::optional<ArrayId> m_lengthsArray;
};

/// Refuses what cannot be done, and returns about how many calls the rest takes.
std::size_t admit(const Matrix& matrix, const RunRequest& request, const Device& device,
                  bool recorded) {
    if (request.layouts.empty()) {
        throw Error("no layout is chosen");
    }
    const std::vector<Placement> placements =
        placementsFor(matrix, request.layouts, request.kernel);
    std::size_t calls = 0;
    for (const Placement& placement : placements) {
        if (recorded && placement.pieceCount() > maxRecordedSlots) {
            throw Error(
                fmt::format("the {} layout would need a table of {} pointers, and steps are "
                            "recorded for at most {}; {}",
                            nameOf(placement.layout), grouped(placement.pieceCount()),
                            grouped(maxRecordedSlots),
                            matrix.isRagged() ? "jagged-slab has no such limit"
                                              : "the flat and pitched layouts need none"));
        }
        calls += 3 * placement.pieceCount() + 1;
    }
    const Placement& first = placements.front();
    const std::size_t bothWays =
        first.packedBytes() + resultPlacement(request.kernel, first).packedBytes();
    requireRoom(device, placements,
                request.layouts.size() * bothWays +
                    (first.type != matrix.type() ? first.packedBytes() : 0));
    return calls;
}

} // namespace

RunOutcome runMatrix(std::shared_ptr<const Matrix> matrix, const RunRequest& request,
                     const Backend& backend, const std::optional<TraceTarget>& target,
                     const Progress& progress) {
    Device& device = *backend.device;
    const std::size_t calls = admit(*matrix, request, device, target.has_value());
    RunOutcome outcome;
    matrix = inWorkingType(std::move(matrix), request.kernel, outcome.notes, progress.part(0, 0));

    std::optional<TraceWriter> writer;
    std::optional<Recorder> recorder;
    std::optional<Runtime> runtime;
    const auto heartbeat = [&] { progress.report(std::min(runtime->callCount(), calls), calls); };
    if (target) {
        writer.emplace(target->sink,
                       TraceHeader{target->title, device.info().name, device.info().simulated});
        recorder.emplace(device, *writer, heartbeat);
    }
    Recorder* const observer = recorder ? &*recorder : nullptr;
    runtime.emplace(device, observer).reportTo(progress, calls);
    MatrixRun(*matrix, request, backend, observer, *runtime, heartbeat).run(outcome);
    if (recorder) {
        recorder->finish();
    }
    return outcome;
}

} // namespace strideview

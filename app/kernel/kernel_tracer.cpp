#include "app/kernel/kernel_tracer.h"

#include "app/inside/arrays_view.h"
#include "app/kernel/kernel_attempt.h"
#include "app/program/program_pane.h"
#include "app/steps/steps_view.h"
#include "core/own_kernel/host_program.h"
#include "core/replay/origins.h"

namespace strideview {
namespace {

ProgramRun traced(BoundKernel kernel, const std::shared_ptr<const Matrix>& input,
                  const Progress& progress) {
    if (input) {
        auto plan = std::make_shared<LaunchPlan>(*kernel.plan);
        plan->arrays.at(plan->input.value()).contents = input;
        kernel.plan = plan;
    }
    kernel.worker.reset();
    kernel.request.onGpu = false;
    kernel.request.costs = CostCounting::WhileQuick;
    kernel.request.replays = true;
    kernel.request.stop = std::make_shared<std::atomic<bool>>(false);
    const LaunchReport launch = runAsProgram(kernel)->launch(progress.part(0, 0.9));
    ProgramRun run = prepareRun(kernel.request, launch.program, progress.part(0.9, 1));
    run.report = reportOnLaunch(kernel, launch);
    return run;
}

} // namespace

KernelTracer::KernelTracer(ProgramPane& pane, StepsView& steps, QObject* parent)
    : QObject(parent), m_pane(pane), m_steps(steps) {
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& message) {
        m_kernel.reset();
        m_steps.showMessage("The kernel could not be traced: " + message + ".");
    });
    connect(&m_job, &BackgroundJob::cancelled, this, [this] {
        m_kernel.reset();
        m_steps.showMessage("Tracing the kernel was cancelled.");
    });
}

void KernelTracer::forget() {
    m_job.cancel();
    m_kernel.reset();
    m_input.reset();
}

void KernelTracer::trace(const BoundKernel& kernel, const std::shared_ptr<const Matrix>& input,
                         std::function<void()> then) {
    const bool same = m_kernel && m_kernel->plan == kernel.plan && m_input == input;
    if (then || !same) {
        m_then = std::move(then);
    }
    const auto goOn = [this] {
        if (const auto next = std::exchange(m_then, {}); next && m_steps.playhead().plan()) {
            next();
        }
    };
    if (same) {
        if (!m_job.running()) {
            goOn();
        }
        return;
    }
    m_kernel = kernel;
    m_input = input;
    m_steps.showMessage("Running the kernel again on the simulated GPU, to record its steps…");
    m_job.start(
        "Tracing the kernel",
        [kernel, input](const Progress& progress) { return traced(kernel, input, progress); },
        [this, goOn](const ProgramRun& run) {
            m_pane.showRun(run);
            goOn();
        });
}

void KernelTracer::explain(CellIndex cell) {
    const LaunchPlan& plan = *m_kernel->plan;
    const Trace& trace = m_steps.playhead().plan()->trace();
    const BoundArray& result = plan.resultArray();
    const std::size_t element = result.storedShape().elementAt(
        plan.resultChannels > 0
            ? CellIndex{0, cell.row, cell.column * plan.resultChannels + cell.slice}
            : cell);
    // The host's copy is one packed array in every layout. Its download leads to the device's cell.
    const std::string name = hostProgramFor(plan, m_kernel->compiled->text, {}).resultName;
    for (std::size_t index = 0; index < trace.blockCount(); ++index) {
        const auto block = static_cast<BlockId>(index);
        if (trace.block(block).name != name || trace.block(block).onDevice()) {
            continue;
        }
        const Moment end{trace.block(block).freedAt.value_or(trace.stepCount()) - 1};
        const Origin copy =
            originOf(trace, cellAt(trace, block, element * elementBytes(result.type())), end);
        const auto launch = std::ranges::upper_bound(trace.launchSteps(), copy.step);
        if (copy.kind == OriginKind::Copy && launch != trace.launchSteps().begin()) {
            m_steps.playhead().seek({*(launch - 1)});
            m_steps.chooseArrays(true);
            m_steps.arrays().explainAt(*(launch - 1), copy.source);
        }
    }
}

} // namespace strideview

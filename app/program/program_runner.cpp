#include "app/program/program_runner.h"

#include "app/jobs/transcript.h"
#include "app/steps/scene/plan.h"
#include "core/program/inspection.h"

namespace strideview {

ProgramRun prepareRun(const ProgramRequest& request, const ProgramResult& result,
                      const Progress& progress, const KeptViews& views) {
    ProgramRun run = result.trace ? prepareTrace(result.trace, progress, views) : ProgramRun();
    run.report = reportOn(request, result);
    if (result.trace) {
        run.inspection = std::make_shared<Inspection>(result.trace, result.replayer);
    }
    run.request = request;
    run.outcome = result.outcome;
    return run;
}

ProgramRun prepareTrace(std::shared_ptr<const Trace> trace, const Progress& progress,
                        const KeptViews& views) {
    ProgramRun run;
    run.report = reportOn(*trace);
    run.transcript = std::make_shared<const Transcript>(*trace, progress.part(0, 0.5));
    ViewChoices choices = choicesFor(*trace, views);
    run.plan =
        std::make_shared<const Plan>(std::move(trace), progress.part(0.5, 1), std::move(choices));
    return run;
}

ProgramRunner::ProgramRunner(QObject* parent) : QObject(parent) {
    connect(&m_job, &BackgroundJob::failed, this, [this] { emit runningChanged(false); });
    connect(&m_job, &BackgroundJob::cancelled, this, [this] {
        stop();
        emit runningChanged(false);
    });
}

ProgramRunner::~ProgramRunner() {
    stop();
}

void ProgramRunner::start(const ProgramRequest& request, const KeptViews& views) {
    stop();
    m_stop = request.stop;
    m_job.start(
        request.onGpu ? "Running on the GPU" : "Running on the simulated GPU",
        [request, views](const Progress& progress) {
            return prepareRun(request, runProgram(request, progress.part(0, 0.9)),
                              progress.part(0.9, 1), views);
        },
        [this](const ProgramRun& run) {
            emit runningChanged(false);
            emit finished(run);
        });
    emit runningChanged(true);
}

void ProgramRunner::stop() {
    if (m_stop) {
        *m_stop = true;
    }
}

} // namespace strideview

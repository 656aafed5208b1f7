#include "app/program/program_runner.h"

#include "app/jobs/transcript.h"
#include "app/steps/scene/plan.h"

namespace strideview {
namespace {

ProgramRun runAndPrepare(const ProgramRequest& request, const Progress& progress) {
    const ProgramResult result = runProgram(request, progress.part(0, 0.9));
    ProgramRun run =
        result.trace ? prepareTrace(result.trace, progress.part(0.9, 1)) : ProgramRun();
    run.report = reportOn(request, result);
    run.request = request;
    run.outcome = result.outcome;
    return run;
}

} // namespace

ProgramRun prepareTrace(std::shared_ptr<const Trace> trace, const Progress& progress) {
    ProgramRun run;
    run.report = reportOn(*trace);
    run.transcript = std::make_shared<const Transcript>(*trace, progress.part(0, 0.5));
    run.plan = std::make_shared<const Plan>(std::move(trace), progress.part(0.5, 1));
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

void ProgramRunner::start(const ProgramRequest& request) {
    stop();
    m_stop = request.stop;
    m_job.start(
        request.onGpu ? "Running on the GPU" : "Running on the simulated GPU",
        [request](const Progress& progress) { return runAndPrepare(request, progress); },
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

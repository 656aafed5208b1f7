#pragma once

#include "app/jobs/background_job.h"
#include "app/program/results/run_report.h"
#include "app/steps/kept_views.h"
#include "core/program/program.h"

namespace strideview {

class Inspection;
class Plan;
class Transcript;

/// A run or a saved trace, made ready to be shown.
struct ProgramRun {
    RunReport report;
    /// Both are null if the program never started.
    std::shared_ptr<const Plan> plan;
    std::shared_ptr<const Transcript> transcript;
    /// Nothing for a saved trace.
    std::optional<ProgramRequest> request{};
    Outcome outcome = Outcome::Finished;
    /// Null for a saved trace.
    std::shared_ptr<Inspection> inspection{};
};

// These two take long for a large trace.
ProgramRun prepareTrace(std::shared_ptr<const Trace> trace, const Progress& progress = {},
                        const KeptViews& views = {});
ProgramRun prepareRun(const ProgramRequest& request, const ProgramResult& result,
                      const Progress& progress = {}, const KeptViews& views = {});

/// Runs one program at a time, off the GUI thread.
class ProgramRunner : public QObject {
    Q_OBJECT

public:
    explicit ProgramRunner(QObject* parent = nullptr);
    ~ProgramRunner() override;

    /// Ends the run before, and drops its result.
    void start(const ProgramRequest& request, const KeptViews& views = {});
    /// Ends the run; its steps so far still arrive.
    void stop();

    [[nodiscard]] BackgroundJob& job() { return m_job; }

signals:
    void runningChanged(bool running);
    void finished(const strideview::ProgramRun& run);

private:
    std::shared_ptr<std::atomic<bool>> m_stop;
    BackgroundJob m_job;
};

} // namespace strideview

#pragma once

#include "app/jobs/background_job.h"
#include "app/jobs/own_kernel/own_run.h"
#include "app/program/program_runner.h"

namespace strideview {

class ProgramPane;
class StepsView;

/// Gives the Steps view the trace of a user's kernel. The run for Live keeps no replays and counts
/// no costs, so that an edit is quick, and so the kernel is run again when its trace is wanted.
class KernelTracer : public QObject {
    Q_OBJECT

public:
    KernelTracer(ProgramPane& pane, StepsView& steps, QObject* parent = nullptr);

    /// Drops the trace, and any work on one.
    void forget();
    /// Runs the kernel on the simulated device unless its trace is on show already, and then calls
    /// `then`. With an `input`, the kernel starts from that in place of its plan's.
    void trace(const BoundKernel& kernel, const std::shared_ptr<const Matrix>& input,
               std::function<void()> then);
    /// Opens Why on a cell of the traced kernel's result, in the plan's shownShape().
    void explain(CellIndex cell);

    [[nodiscard]] BackgroundJob& job() { return m_job; }

private:
    ProgramPane& m_pane;
    StepsView& m_steps;
    /// What is traced or being traced.
    std::optional<BoundKernel> m_kernel;
    std::shared_ptr<const Matrix> m_input;
    std::function<void()> m_then;
    BackgroundJob m_job;
};

} // namespace strideview

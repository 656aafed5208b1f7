#pragma once

#include "app/jobs/source.h"
#include "app/kernel/kernel_attempt.h"
#include "app/kernel/kernel_tracer.h"
#include "app/window/view_id.h"

class QWidget;

namespace strideview {

class LaunchForm;
class LiveView;
class NoticeBar;
class RaceView;

/// Runs the kernel in the program pane on a matrix, and gives the views what comes of it: Live the
/// result, Steps the trace, and Compare the race.
class KernelSession : public QObject {
    Q_OBJECT

public:
    KernelSession(ProgramPane& pane, StepsView& steps, LiveView& live, RaceView& race,
                  QObject* parent);
    ~KernelSession() override;

    /// Takes the pane's text for kernels, and fills in the form. Nothing is run. `viewPage` has the
    /// Live view's options.
    void open(const Source& matrix, const std::string& entry, QWidget* viewPage);
    void close();
    /// If the kernel has been run, it runs again on this matrix.
    void setMatrix(const Source& matrix);
    void run(bool onGpu);
    /// Traces the latest run if the Steps view, or a tab that needs a trace, is on show.
    void followViews();

    [[nodiscard]] std::vector<BackgroundJob*> jobs() {
        return {&m_saving, &m_job, &m_tracer.job()};
    }
    /// It offers the simulated run after a failure on the GPU. The window places it.
    [[nodiscard]] QWidget* faultNotice() const;

signals:
    void viewWanted(strideview::ViewId view);
    /// The user has picked a file to run the kernel on.
    void matrixWanted(const QString& path);
    void noted(const QString& note);
    void saved(const QString& path);
    void failed(const QString& message);

private:
    void connectForm();
    void connectRuns();
    [[nodiscard]] KernelJob currentJob();
    /// Launches it again if it has been run, and otherwise only binds it again.
    void refresh();
    void start(bool launches);
    void finish(KernelAttempt attempt, bool launched);
    void showFailedLaunch(const LaunchReport& launch);
    /// Traces what Live shows, or the latest run if that gave no result.
    void withTrace(bool ofPicture, const std::function<void()>& then);
    void explain(CellIndex cell);
    void writeProgramAs();

    ProgramPane& m_pane;
    StepsView& m_steps;
    LiveView& m_live;
    RaceView& m_race;
    LaunchForm* m_form;
    NoticeBar* m_fault;
    /// It is null while no kernel is open.
    std::shared_ptr<const KernelInput> m_input;
    std::shared_ptr<KernelWorker> m_worker;
    bool m_hasRun = false;
    bool m_onGpu = false;
    /// The latest kernel that was launched, and the one whose result Live shows.
    std::optional<BoundKernel> m_launched;
    std::optional<BoundKernel> m_pictured;
    /// What Live's latest iteration started from, and the number of that iteration.
    std::shared_ptr<const Matrix> m_iterationInput;
    std::size_t m_iteration = 0;
    /// The form gave way to the findings of the run before, and comes back when those are gone.
    bool m_formDisplaced = false;
    std::shared_ptr<std::atomic<bool>> m_stop;
    KernelTracer m_tracer;
    BackgroundJob m_saving;
    BackgroundJob m_job;
};

} // namespace strideview

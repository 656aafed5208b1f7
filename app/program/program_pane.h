#pragma once

#include "app/jobs/stored_source.h"
#include "app/program/program_runner.h"

#include <QFrame>

class QSplitter;

namespace strideview {

class DraftFile;
class FileBar;
class FixBar;
class NoticeBar;
class PasteOffer;
class ProgramFile;
class ResultTabs;
class RunControls;
class SourceView;
class StaleNotice;
class StepsView;

/// A program beside the Steps view: its source, the means to run it, and what came of that. It
/// gives the view its traces, and follows the view's playhead.
class ProgramPane : public QFrame {
    Q_OBJECT

public:
    /// `gpuObstacle` says why there is no GPU; it is empty if there is one.
    ProgramPane(StepsView& steps, const QString& gpuObstacle, QWidget* parent = nullptr);

    /// Asks about unsaved edits. False if the program is to stay open.
    bool mayLeave();

    // Each of these drops what was open, without asking, and runs nothing.
    void clear();
    void openProgram(StoredSource source, const QString& buildOptions = {});
    void newProgram(const QString& starter = ":/starter.cu");
    void recover(std::unique_ptr<DraftFile> draft);
    /// The trace must have sources.
    void openTrace(const ProgramRun& trace);

    /// Runs the program on the simulated device, and shows the launch at this step if it has one.
    void runToStep(std::size_t step);

    /// `divert` is asked before each run, and returns true if it has seen to the run itself.
    void setRunDiversion(std::function<bool(bool onGpu)> divert) { m_divert = std::move(divert); }
    /// With pages, the pane holds a kernel that has no main(), and they become tabs. Whoever
    /// diverts its runs then shows them with the next three functions.
    void setKernelPages(QWidget* launch, QWidget* view);
    void showRunning(bool running);
    /// Shows the report of a run that has no plan. `pictured` says whether Live has its result.
    void showLaunch(const ProgramRun& run, bool pictured);
    void showRun(const ProgramRun& run);
    /// Goes to an entry of the report, in the source and in the trace.
    void pick(std::size_t entry);
    [[nodiscard]] ProgramRequest request() const;
    [[nodiscard]] const ProgramFile& file() const { return *m_file; }
    [[nodiscard]] ResultTabs& tabs() const { return *m_tabs; }
    [[nodiscard]] SourceView& sourceView() const { return *m_source; }

    void focusEditor();
    /// The program's name, with a dot while it is not saved.
    [[nodiscard]] QString title() const;
    [[nodiscard]] BackgroundJob& job() { return m_runner.job(); }
    [[nodiscard]] std::vector<BackgroundJob*> fixJobs() const;
    /// For the window to place above the picture.
    [[nodiscard]] QWidget* staleNotice() const;

signals:
    void titleChanged();
    void closeWanted();
    void stopWanted();
    /// The user has picked an entry of the report that a trace would explain.
    void traceEntryPicked(std::size_t entry);
    /// The user wants the source of the saved trace on show to be opened as a program, and run.
    void sourceRunWanted(const strideview::StoredSource& source, std::size_t step);
    void saved(const QString& path);
    void failed(const QString& message);

private:
    void assemble();
    void connectFile();
    void connectRuns();
    void connectPlayhead();
    void setTraceSource(const QString& name);
    /// Reads the options anew, and returns what is wrong with them, or nothing.
    QString readBuildOptions();
    void offerAdditions();
    void awaitRun();
    void run(bool onGpu);
    void showFailure(const ProgramRun& run);
    void showReport(RunReport report, bool counted);
    void showPicture(const ProgramRun& run);
    /// The playhead is in this program's trace.
    [[nodiscard]] bool pictured() const;
    void runAgain();
    void followStep();
    void followFinding();
    void select(std::optional<std::size_t> entry);

    StepsView& m_steps;
    SourceView* m_source;
    ProgramFile* m_file;
    FileBar* m_fileBar;
    RunControls* m_controls;
    ResultTabs* m_tabs;
    StaleNotice* m_stale;
    PasteOffer* m_pasteOffer;
    FixBar* m_fixBar;
    /// It offers the files and folders that a build has missed.
    NoticeBar* m_additionOffer;
    QString m_additions;
    Project m_project;
    QSplitter* m_splitter = nullptr;
    std::function<bool(bool)> m_divert;
    bool m_holdsKernel = false;
    RunReport m_report;
    std::shared_ptr<const Plan> m_plan;
    /// The step to go back to when the run under way has ended.
    std::optional<std::size_t> m_wantedStep;
    ProgramRunner m_runner;
};

} // namespace strideview

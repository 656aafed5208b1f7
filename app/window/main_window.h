#pragma once

#include "app/jobs/background_job.h"
#include "app/jobs/window_options.h"
#include "app/window/source_panel.h"
#include "app/window/top_bar.h"

#include <QMainWindow>

class QStackedWidget;

namespace strideview {

class Banner;
class CompareView;
class DraftOffer;
class JobIndicator;
class LessonsView;
class LiveView;
class MatrixOpener;
class ProgramPane;
class StepsView;
class View;
class Workspace;
struct ExportRequest;
struct OpenedMatrix;
struct Source;

/// Decides what the views show: a sample, a matrix file, a program or a saved trace.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(const WindowOptions& options = {});

    /// In the background. On failure what is open stays open. A program is not run.
    void openFile(const QString& path, std::optional<ElementType> type = {},
                  const ReadOptions& reading = {});
    void saveTraceAs(const QString& path);
    /// The suffix names the format. The Live and Compare views have PNG alone.
    void exportPicture(const QString& path, bool worksheet = false);
    /// Those on show in the Compare view. A suffix of .csv or .json overrules `json`.
    void exportMeasurements(const QString& path, bool json = false);
    /// By its name or its folder, in the background. What else is open stays open.
    void openLesson(const QString& nameOrPath);
    void showView(ViewId view);

    [[nodiscard]] StepsView& steps() const { return *m_steps; }
    [[nodiscard]] LiveView& live() const { return *m_live; }
    [[nodiscard]] LessonsView& lessons() const { return *m_lessons; }
    [[nodiscard]] CompareView& compare() const { return *m_compare; }
    /// Something is still being loaded, recorded, uploaded, run, measured or saved.
    [[nodiscard]] bool busy() const;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    enum class Content : std::uint8_t {
        /// Each view has the sample that shows it best.
        DefaultSamples,
        EditedSample,
        MatrixFile,
        TraceFile,
        /// A saved trace with its source.
        ProgramTrace,
        Program,
    };

    void assemble();
    void connectParts();
    [[nodiscard]] View& currentView() const;
    void showDefaultSamples();
    void showEditedSample();
    void shareSource(const Source& source);
    /// Shows the side bar, or the program in its place.
    void arrangeWorkspace();
    void connectProgram();
    void connectLessons();
    void showLesson(const std::shared_ptr<const Lesson>& lesson);
    void setPresenting(bool presenting);
    /// Of the lesson on show, or else of the Steps view.
    [[nodiscard]] ExportRequest exportRequest() const;
    void showMatrix(const OpenedMatrix& matrix);
    void openSavedTrace(const QString& path);
    /// False if the user chooses to stay with a program's unsaved edits.
    bool changeContent(Content content);
    /// Makes room for a program, which `open` puts into the pane.
    bool showProgram(const std::function<void()>& open);
    void fileOpened(const QString& path, const std::vector<std::string>& notes,
                    const ReadOptions& reading = {});
    /// `write` returns what the user should know.
    void save(const QString& path, std::function<std::vector<std::string>(const Progress&)> write);
    void refresh();

    TopBar* m_topBar;
    Banner* m_banner;
    SourcePanel* m_sourcePanel;
    StepsView* m_steps;
    LiveView* m_live;
    CompareView* m_compare;
    LessonsView* m_lessons;
    /// The workspace, or the lessons.
    QStackedWidget* m_pages;
    QStackedWidget* m_views;
    QStackedWidget* m_sidePanels;
    ProgramPane* m_program;
    Workspace* m_workspace;
    DraftOffer* m_draftOffer;
    QLabel* m_status;
    Content m_content = Content::DefaultSamples;
    /// The workspace's view, also while the lessons cover it.
    ViewId m_workspaceView = ViewId::Steps;
    Qt::WindowStates m_stateBeforePresenting;
    BackgroundJob m_loading;
    BackgroundJob m_saving;
    JobIndicator* m_indicator;
    MatrixOpener* m_opener;
};

} // namespace strideview

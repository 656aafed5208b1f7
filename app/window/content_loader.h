#pragma once

#include "app/jobs/background_job.h"
#include "app/jobs/source.h"
#include "app/window/content.h"
#include "app/window/view_id.h"
#include "core/formats/read_options.h"

#include <functional>

class QMenu;

namespace strideview {

class Banner;
class ChangedFileOffer;
class MatrixOpener;
class ViewStack;
struct Lesson;
struct OpenedMatrix;

/// Opens samples, matrix files, programs, saved traces and lessons, and hands them to the views.
/// Files are read in the background. If that fails, the banner says why, and what was open stays.
class ContentLoader : public QObject {
    Q_OBJECT

public:
    /// Dialogs open over `window`.
    ContentLoader(QWidget& window, ViewStack& views, Banner& banner);

    /// `buildOptions` has the program's other files and nvcc's options.
    void openProgram(const QString& path, const QString& buildOptions = {});
    /// Adds the commands that paste a matrix or open one in a special way.
    void addCommands(QMenu& openMenu);

    void showDefaultSamples();
    /// Opens any kind of file. A program is not run.
    void openFile(const QString& path, std::optional<ElementType> type = {},
                  const ReadOptions& reading = {});
    /// Opens a lesson by its name or its folder. Whatever else is open stays open.
    void openLesson(const QString& nameOrPath);
    void showLesson(const std::shared_ptr<const Lesson>& lesson);
    /// Makes room for a program, and calls `open` to put it into the program pane. Returns false if
    /// the user chooses to stay with the unsaved edits of another.
    bool showProgram(const std::function<void()>& open);
    /// Opens a file of kernels beside the matrix, even if it has a main(). Nothing is run.
    void openKernel(const QString& path, const std::string& entry = {});

    /// For the window to place above the views.
    [[nodiscard]] QWidget* changedFileOffer() const;
    [[nodiscard]] Content content() const { return m_content; }
    [[nodiscard]] BackgroundJob& job() { return m_job; }

signals:
    /// Something else is open now.
    void changed();

private:
    /// Returns false if the user chooses to stay with a program's unsaved edits.
    bool changeContent(Content content);
    void connectKernel();
    /// Calls `open` to put the kernel into the program pane.
    bool showKernel(const std::function<void()>& open, const std::string& entry);
    /// Takes the program pane's text for what it has become: a program, or kernels. Returns true if
    /// it has been run as kernels.
    bool runAsKernel(bool onGpu);
    void closeProgram();
    void showEditedSample();
    /// Each view has a default sample of its own, so the side bar has to follow the view.
    void describeDefaultSample(ViewId view);
    void showMatrix(const OpenedMatrix& matrix);
    void shareSource(const Source& source);
    void openSavedTrace(const QString& path);
    void fileOpened(const QString& path, const std::vector<std::string>& notes,
                    const ReadOptions& reading = {});

    ViewStack& m_views;
    Banner& m_banner;
    Content m_content = Content::DefaultSamples;
    /// The matrix file or the edited sample that was last open. A kernel runs on it.
    Source m_matrix;
    std::optional<ElementType> m_matrixType;
    /// The kernel's file has a main(), which is not to be run.
    bool m_mainIgnored = false;
    BackgroundJob m_job;
    MatrixOpener* m_opener;
    ChangedFileOffer* m_changedFile;
};

} // namespace strideview

#pragma once

#include "app/jobs/background_job.h"
#include "app/window/content.h"
#include "app/window/view_id.h"
#include "core/formats/read_options.h"

#include <functional>

class QMenu;

namespace strideview {

class Banner;
class MatrixOpener;
class ViewStack;
struct Lesson;
struct OpenedMatrix;
struct Source;

/// Opens samples, matrix files, programs, saved traces and lessons, and hands them to the views.
/// Files are read in the background. If that fails, the banner says why, and what was open stays.
class ContentLoader : public QObject {
    Q_OBJECT

public:
    /// Dialogs open over `window`.
    ContentLoader(QWidget& window, ViewStack& views, Banner& banner);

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

    [[nodiscard]] Content content() const { return m_content; }
    [[nodiscard]] BackgroundJob& job() { return m_job; }

signals:
    /// Something else is open now.
    void changed();

private:
    /// Returns false if the user chooses to stay with a program's unsaved edits.
    bool changeContent(Content content);
    void showEditedSample();
    /// Each view has a default sample of its own, so the side bar has to follow the view.
    void describeDefaultSample(ViewId view);
    void showMatrix(const OpenedMatrix& matrix);
    void shareSource(const Source& source);
    void openProgram(const QString& path);
    void openSavedTrace(const QString& path);
    void fileOpened(const QString& path, const std::vector<std::string>& notes,
                    const ReadOptions& reading = {});

    ViewStack& m_views;
    Banner& m_banner;
    Content m_content = Content::DefaultSamples;
    BackgroundJob m_job;
    MatrixOpener* m_opener;
};

} // namespace strideview

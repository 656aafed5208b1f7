// The part of MainWindow that opens and presents lessons.

#include "app/lesson/lessons_view.h"
#include "app/lesson/script/library.h"
#include "app/program/program_pane.h"
#include "app/window/banner.h"
#include "app/window/main_window.h"
#include "app/window/preferences.h"

#include <QStatusBar>

namespace strideview {

void MainWindow::connectLessons() {
    connect(m_lessons, &View::statusChanged, this, &MainWindow::refresh);
    connect(m_lessons, &LessonsView::presentingChanged, this, &MainWindow::setPresenting);
    connect(m_lessons, &LessonsView::programWanted, this, [this](const QString& source) {
        showProgram([&] { m_program->openProgram({{}, source}); });
    });
    connect(m_topBar, &TopBar::galleryWanted, this, [this] {
        m_lessons->showGallery();
        showView(ViewId::Lessons);
    });
}

void MainWindow::openLesson(const QString& nameOrPath) {
    m_loading.start(
        "Opening the lesson",
        [nameOrPath](const Progress&) {
            return std::make_shared<const Lesson>(findLesson(nameOrPath));
        },
        [this](const std::shared_ptr<const Lesson>& lesson) { showLesson(lesson); });
}

void MainWindow::showLesson(const std::shared_ptr<const Lesson>& lesson) {
    m_banner->hide();
    preferences::addRecentFile(lesson->path);
    m_lessons->showLesson(lesson);
    showView(ViewId::Lessons);
}

void MainWindow::setPresenting(bool presenting) {
    m_topBar->setVisible(!presenting);
    statusBar()->setVisible(!presenting);
    if (presenting) {
        m_banner->hide();
        m_stateBeforePresenting = windowState();
    }
    setWindowState(presenting ? windowState() | Qt::WindowFullScreen : m_stateBeforePresenting);
}

} // namespace strideview

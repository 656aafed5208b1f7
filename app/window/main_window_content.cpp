// The part of MainWindow that changes what is open.

#include "app/compare/compare_view.h"
#include "app/jobs/trace_jobs.h"
#include "app/lesson/script/library.h"
#include "app/live/live_view.h"
#include "app/look/widgets.h"
#include "app/open/matrix_opener.h"
#include "app/program/program_pane.h"
#include "app/steps/steps_view.h"
#include "app/window/banner.h"
#include "app/window/main_window.h"
#include "app/window/preferences.h"
#include "app/window/workspace.h"

#include <QFileInfo>
#include <QStackedWidget>

namespace strideview {
namespace {

/// A ramp of numbers is easy to follow through memory, but `relax` has nothing to do on it. Times
/// mean little until the rows are long.
SampleSpec defaultSample(ViewId view) {
    if (view == ViewId::Compare) {
        return {Pattern::Random, Shape::matrix(500, 500)};
    }
    return view == ViewId::Live ? SampleSpec{Pattern::HotPlate, Shape::matrix(120, 128)}
                                : SampleSpec();
}

Source sourceOf(const SampleSpec& sample, const Progress& progress = {}) {
    return {"Sample", std::make_shared<const Matrix>(
                          makeSample(sample.pattern, sample.shape, sample.type, progress))};
}

} // namespace

void MainWindow::showView(ViewId view) {
    m_topBar->setView(view);
    m_pages->setCurrentIndex(view == ViewId::Lessons ? 1 : 0);
    if (view != ViewId::Lessons) {
        m_workspaceView = view;
        View* shown = m_steps;
        if (view != ViewId::Steps) {
            shown = view == ViewId::Live ? static_cast<View*>(m_live) : m_compare;
        }
        m_views->setCurrentWidget(shown);
        m_sidePanels->setCurrentWidget(shown->sidePanel());
        arrangeWorkspace();
        if (m_content == Content::DefaultSamples) {
            m_sourcePanel->setSample(defaultSample(view));
        }
    }
    currentView().setFocus();
    refresh();
}

void MainWindow::arrangeWorkspace() {
    const bool program = m_content == Content::Program || m_content == Content::ProgramTrace;
    const bool comparing = m_workspaceView == ViewId::Compare;
    // With a program or a trace open, Compare keeps the last matrix, and the panel would name the
    // wrong file.
    m_sourcePanel->setVisible(!comparing || (!program && m_content != Content::TraceFile));
    m_workspace->setProgramShown(program && !comparing);
}

void MainWindow::shareSource(const Source& source) {
    m_steps->setSource(source);
    m_live->setSource(source);
    m_compare->setSource(source);
    m_compare->dropOldSource();
}

void MainWindow::showDefaultSamples() {
    if (!changeContent(Content::DefaultSamples)) {
        return;
    }
    m_sourcePanel->setFile({});
    m_steps->setSource(sourceOf(defaultSample(ViewId::Steps)));
    m_live->setSource(sourceOf(defaultSample(ViewId::Live)));
    m_compare->setSource(sourceOf(defaultSample(ViewId::Compare)));
    m_compare->dropOldSource();
    showView(m_workspaceView);
}

void MainWindow::showEditedSample() {
    m_content = Content::EditedSample;
    m_loading.start(
        "Making the sample",
        [sample = m_sourcePanel->sample()](const Progress& progress) {
            return sourceOf(sample, progress);
        },
        [this](const Source& source) {
            m_banner->hide();
            shareSource(source);
            refresh();
        });
}

bool MainWindow::changeContent(Content content) {
    if (!m_program->mayLeave()) {
        return false;
    }
    m_loading.cancel();
    m_banner->hide();
    m_content = content;
    m_program->clear();

    m_workspace->setProgramShown(content == Content::Program || content == Content::ProgramTrace);
    return true;
}

bool MainWindow::showProgram(const std::function<void()>& open) {
    if (!changeContent(Content::Program)) {
        return false;
    }
    m_live->setSource({});
    open();
    showView(ViewId::Steps);
    m_program->focusEditor();
    return true;
}

void MainWindow::openFile(const QString& path, std::optional<ElementType> type,
                          const ReadOptions& reading) {
    if (isLessonPath(path)) {
        openLesson(path);
    } else if (isTracePath(path)) {
        openSavedTrace(path);
    } else if (isProgramPath(path)) {
        m_loading.start(
            "Opening " + QFileInfo(path).fileName(),
            [path](const Progress&) { return loadSource(path); },
            [this, path](const StoredSource& source) {
                if (showProgram([&] { m_program->openProgram(source); })) {
                    fileOpened(path, {});
                }
            });
    } else {
        m_opener->open(path, type, reading);
    }
}

void MainWindow::openSavedTrace(const QString& path) {
    const auto open = [path](const Progress& progress) {
        return prepareTrace(openTrace(path, progress.part(0, 0.8)), progress.part(0.8, 1));
    };
    const auto show = [this, path](const ProgramRun& opened) {
        const bool withSource = !opened.report.sources.empty();
        if (!changeContent(withSource ? Content::ProgramTrace : Content::TraceFile)) {
            return;
        }
        m_live->setSource({});
        if (withSource) {
            m_program->openTrace(opened);
        } else {
            m_steps->showTrace(opened.plan);
        }
        fileOpened(path, notesOn(opened.plan->trace()));
        showView(ViewId::Steps);
    };
    m_loading.start("Opening " + QFileInfo(path).fileName(), open, show);
}

void MainWindow::showMatrix(const OpenedMatrix& matrix) {
    if (!changeContent(Content::MatrixFile)) {
        return;
    }
    shareSource(matrix.source);
    fileOpened(matrix.path, matrix.notes, matrix.reading);
    m_sourcePanel->setFile(matrix.source.name);
    showView(m_workspaceView);
}

void MainWindow::fileOpened(const QString& path, const std::vector<std::string>& notes,
                            const ReadOptions& reading) {
    m_sourcePanel->setFile(QFileInfo(path).fileName());
    if (!path.isEmpty()) {
        preferences::addRecentFile(path, reading);
    }
    for (const std::string& note : notes) {
        m_banner->showNotice(qtText(note));
    }
    refresh();
}

} // namespace strideview

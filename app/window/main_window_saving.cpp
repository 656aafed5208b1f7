// The part of MainWindow that writes files.

#include "app/export/export.h"
#include "app/jobs/trace_jobs.h"
#include "app/lesson/lessons_view.h"
#include "app/look/widgets.h"
#include "app/steps/scene/picture.h"
#include "app/steps/steps_canvas.h"
#include "app/steps/steps_view.h"
#include "app/window/banner.h"
#include "app/window/main_window.h"

#include <QFileInfo>
#include <QStatusBar>

namespace strideview {

using Notes = std::vector<std::string>;

ExportRequest MainWindow::exportRequest() const {
    if (&currentView() == m_lessons) {
        return m_lessons->exportRequest();
    }
    const Playhead& playhead = m_steps->playhead();
    return {playhead.plan(), playhead.settledFrame(), Theme::current(),
            m_steps->canvas().paddingToScale()};
}

void MainWindow::saveTraceAs(const QString& path) {
    if (const auto plan = exportRequest().plan) {
        save(path, [plan, path](const Progress& progress) {
            saveTrace(plan->trace(), path, progress);
            return Notes();
        });
    }
}

void MainWindow::exportPicture(const QString& path, bool worksheet) {
    ExportRequest request = exportRequest();
    request.worksheet = worksheet;
    if (request.plan && (&currentView() == m_steps || &currentView() == m_lessons)) {
        save(path, [request, path](const Progress& progress) {
            return exportTrace(request, path, progress).notes;
        });
    } else if (const auto draw = currentView().pictureMaker()) {
        save(path, [draw, path](const Progress&) {
            savePng(draw(), path);
            return Notes();
        });
    } else {
        m_banner->showProblem("there is no picture to export");
    }
}

void MainWindow::save(const QString& path, std::function<Notes(const Progress&)> write) {
    if (m_saving.running()) {
        m_banner->showProblem(path + ": not saved, because another file is still being written");
        return;
    }
    m_saving.start("Saving " + QFileInfo(path).fileName(), std::move(write),
                   [this, path](const Notes& notes) {
                       statusBar()->showMessage("  Saved " + path, 5000);
                       for (const std::string& note : notes) {
                           m_banner->showNotice(qtText(note));
                       }
                   });
}

} // namespace strideview

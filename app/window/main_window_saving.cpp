// The part of MainWindow that writes files.

#include "app/bench/bench_text.h"
#include "app/compare/compare_view.h"
#include "app/export/export.h"
#include "app/jobs/trace_jobs.h"
#include "app/lesson/lessons_view.h"
#include "app/look/widgets.h"
#include "app/steps/scene/picture.h"
#include "app/steps/steps_canvas.h"
#include "app/steps/steps_view.h"
#include "app/window/banner.h"
#include "app/window/main_window.h"
#include "core/formats/output_file.h"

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

void MainWindow::exportMeasurements(const QString& path, bool json) {
    const auto report = &currentView() == m_compare ? m_compare->report() : nullptr;
    if (!report) {
        m_banner->showProblem("there are no measurements to export");
        return;
    }
    json = path.endsWith(".json", Qt::CaseInsensitive) ||
           (json && !path.endsWith(".csv", Qt::CaseInsensitive));
    save(path, [report, path, json, complete = m_compare->complete()](const Progress&) {
        const std::string text = json ? jsonTextOf(*report) : csvOf(*report);
        OutputFile file(path);
        file.write(std::as_bytes(std::span(text)));
        file.commit();
        return complete ? Notes()
                        : Notes{"measuring had not ended, so the file lacks some figures"};
    });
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

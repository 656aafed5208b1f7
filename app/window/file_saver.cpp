#include "app/window/file_saver.h"

#include "app/bench/bench_text.h"
#include "app/compare/compare_view.h"
#include "app/export/export.h"
#include "app/inside/arrays_view.h"
#include "app/jobs/trace_jobs.h"
#include "app/lesson/lessons_view.h"
#include "app/look/widgets.h"
#include "app/steps/scene/picture.h"
#include "app/steps/steps_canvas.h"
#include "app/steps/steps_view.h"
#include "app/window/banner.h"
#include "app/window/view_stack.h"
#include "core/formats/output_file.h"
#include "core/program/inspection.h"

#include <QFileInfo>

namespace strideview {

FileSaver::FileSaver(const ViewStack& views, Banner& banner) : m_views(views), m_banner(banner) {
    connect(&m_job, &BackgroundJob::failed, &banner, &Banner::showProblem);
}

ExportRequest FileSaver::exportRequest() const {
    if (m_views.currentId() == ViewId::Lessons) {
        return m_views.lessons().exportRequest();
    }
    const Playhead& playhead = m_views.steps().playhead();
    ExportRequest request{playhead.plan(), playhead.settledFrame(), Theme::current(),
                          m_views.steps().canvas().paddingToScale()};
    if (m_views.steps().showsArrays()) {
        request.arrays = std::make_shared<const PageExport>(m_views.steps().arrays().shown());
    }
    return request;
}

void FileSaver::saveTraceAs(const QString& path) {
    const auto inspection = m_views.steps().arrays().inspection();
    const auto plan = exportRequest().plan;
    if (plan && inspection && inspection->trace().get() == &plan->trace()) {
        save(path, [inspection, path](const Progress& progress) {
            OutputFile file(path);
            inspection->save([&file](std::span<const std::byte> bytes) { file.write(bytes); },
                             progress);
            file.commit();
            return Notes();
        });
    } else if (plan) {
        save(path, [plan, path](const Progress& progress) {
            saveTrace(plan->trace(), path, progress);
            return Notes();
        });
    }
}

void FileSaver::exportPicture(const QString& path, bool worksheet) {
    ExportRequest request = exportRequest();
    request.worksheet = worksheet;
    if (request.plan &&
        (m_views.currentId() == ViewId::Steps || m_views.currentId() == ViewId::Lessons)) {
        save(path, [request, path](const Progress& progress) {
            return exportTrace(request, path, progress).notes;
        });
    } else if (const auto draw = m_views.current().pictureMaker()) {
        save(path, [draw, path](const Progress&) {
            savePng(draw(), path);
            return Notes();
        });
    } else {
        m_banner.showProblem("there is no picture to export");
    }
}

void FileSaver::exportMeasurements(const QString& path, bool json) {
    const auto report =
        m_views.currentId() == ViewId::Compare ? m_views.compare().report() : nullptr;
    if (!report) {
        m_banner.showProblem("there are no measurements to export");
        return;
    }
    json = path.endsWith(".json", Qt::CaseInsensitive) ||
           (json && !path.endsWith(".csv", Qt::CaseInsensitive));
    save(path, [report, path, json, complete = m_views.compare().complete()](const Progress&) {
        const std::string text = json ? jsonTextOf(*report) : csvOf(*report);
        OutputFile file(path);
        file.write(std::as_bytes(std::span(text)));
        file.commit();
        return complete ? Notes()
                        : Notes{"measuring had not ended, so the file lacks some figures"};
    });
}

void FileSaver::save(const QString& path, std::function<Notes(const Progress&)> write) {
    if (m_job.running()) {
        m_banner.showProblem(path + ": not saved, because another file is still being written");
        return;
    }
    m_job.start("Saving " + QFileInfo(path).fileName(), std::move(write),
                [this, path](const Notes& notes) {
                    emit saved(path);
                    for (const std::string& note : notes) {
                        m_banner.showNotice(qtText(note));
                    }
                });
}

} // namespace strideview

#include "app/window/content_loader.h"

#include "app/compare/compare_view.h"
#include "app/jobs/trace_jobs.h"
#include "app/lesson/lessons_view.h"
#include "app/lesson/script/library.h"
#include "app/live/live_view.h"
#include "app/look/widgets.h"
#include "app/open/matrix_opener.h"
#include "app/program/program_pane.h"
#include "app/steps/steps_view.h"
#include "app/window/banner.h"
#include "app/window/preferences.h"
#include "app/window/source_panel.h"
#include "app/window/view_stack.h"

#include <QFileInfo>

namespace strideview {
namespace {

/// Steps gets a ramp of numbers, which is easy to follow through memory. Live gets a hot plate,
/// because `relax` would not change a ramp. Compare gets long rows, without which times mean
/// little.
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

ContentLoader::ContentLoader(QWidget& window, ViewStack& views, Banner& banner)
    : m_views(views), m_banner(banner), m_opener(new MatrixOpener(m_job, &window)) {
    const SourcePanel* panel = &views.sourcePanel();
    connect(panel, &SourcePanel::sampleEdited, this, &ContentLoader::showEditedSample);
    connect(panel, &SourcePanel::sampleWanted, this, &ContentLoader::showDefaultSamples);
    connect(&views, &ViewStack::viewShown, this, &ContentLoader::describeDefaultSample);
    connect(&views.program(), &ProgramPane::closeWanted, this, &ContentLoader::showDefaultSamples);
    connect(&views.lessons(), &LessonsView::programWanted, this, [this](const QString& source) {
        showProgram([&] { m_views.program().openProgram({{}, source}); });
    });
    connect(m_opener, &MatrixOpener::opened, this, &ContentLoader::showMatrix);
    connect(&m_job, &BackgroundJob::failed, &banner, &Banner::showProblem);
}

void ContentLoader::addCommands(QMenu& openMenu) {
    m_opener->addCommands(openMenu);
}

void ContentLoader::describeDefaultSample(ViewId view) {
    if (m_content == Content::DefaultSamples && view != ViewId::Lessons) {
        m_views.sourcePanel().setSample(defaultSample(view));
    }
}

void ContentLoader::shareSource(const Source& source) {
    m_views.steps().setSource(source);
    m_views.live().setSource(source);
    m_views.compare().setSource(source);
    m_views.compare().dropOldSource();
}

void ContentLoader::showDefaultSamples() {
    if (!changeContent(Content::DefaultSamples)) {
        return;
    }
    m_views.sourcePanel().setFile({});
    m_views.steps().setSource(sourceOf(defaultSample(ViewId::Steps)));
    m_views.live().setSource(sourceOf(defaultSample(ViewId::Live)));
    m_views.compare().setSource(sourceOf(defaultSample(ViewId::Compare)));
    m_views.compare().dropOldSource();
    m_views.showWorkspace();
}

void ContentLoader::showEditedSample() {
    m_content = Content::EditedSample;
    m_job.start(
        "Making the sample",
        [sample = m_views.sourcePanel().sample()](const Progress& progress) {
            return sourceOf(sample, progress);
        },
        [this](const Source& source) {
            m_banner.hide();
            shareSource(source);
            emit changed();
        });
}

bool ContentLoader::changeContent(Content content) {
    if (!m_views.program().mayLeave()) {
        return false;
    }
    m_job.cancel();
    m_banner.hide();
    m_content = content;
    m_views.program().clear();
    m_views.arrangeFor(content);
    return true;
}

bool ContentLoader::showProgram(const std::function<void()>& open) {
    if (!changeContent(Content::Program)) {
        return false;
    }
    m_views.live().setSource({});
    open();
    m_views.showView(ViewId::Steps);
    m_views.program().focusEditor();
    return true;
}

void ContentLoader::openFile(const QString& path, std::optional<ElementType> type,
                             const ReadOptions& reading) {
    if (isLessonPath(path)) {
        openLesson(path);
    } else if (isTracePath(path)) {
        openSavedTrace(path);
    } else if (isProgramPath(path)) {
        openProgram(path);
    } else {
        m_opener->open(path, type, reading);
    }
}

void ContentLoader::openProgram(const QString& path) {
    m_job.start(
        "Opening " + QFileInfo(path).fileName(),
        [path](const Progress&) { return loadSource(path); },
        [this, path](const StoredSource& source) {
            if (showProgram([&] { m_views.program().openProgram(source); })) {
                fileOpened(path, {});
            }
        });
}

void ContentLoader::openLesson(const QString& nameOrPath) {
    m_job.start(
        "Opening the lesson",
        [nameOrPath](const Progress&) {
            return std::make_shared<const Lesson>(findLesson(nameOrPath));
        },
        [this](const std::shared_ptr<const Lesson>& lesson) { showLesson(lesson); });
}

void ContentLoader::showLesson(const std::shared_ptr<const Lesson>& lesson) {
    m_banner.hide();
    preferences::addRecentFile(lesson->path);
    m_views.lessons().showLesson(lesson);
    m_views.showView(ViewId::Lessons);
}

void ContentLoader::openSavedTrace(const QString& path) {
    const auto open = [path](const Progress& progress) {
        return prepareTrace(openTrace(path, progress.part(0, 0.8)), progress.part(0.8, 1));
    };
    const auto show = [this, path](const ProgramRun& opened) {
        const bool withSource = !opened.report.sources.empty();
        if (!changeContent(withSource ? Content::ProgramTrace : Content::TraceFile)) {
            return;
        }
        m_views.live().setSource({});
        if (withSource) {
            m_views.program().openTrace(opened);
        } else {
            m_views.steps().showTrace(opened.plan);
        }
        fileOpened(path, notesOn(opened.plan->trace()));
        m_views.showView(ViewId::Steps);
    };
    m_job.start("Opening " + QFileInfo(path).fileName(), open, show);
}

void ContentLoader::showMatrix(const OpenedMatrix& matrix) {
    if (!changeContent(Content::MatrixFile)) {
        return;
    }
    shareSource(matrix.source);
    fileOpened(matrix.path, matrix.notes, matrix.reading);
    m_views.sourcePanel().setFile(matrix.source.name);
    m_views.showWorkspace();
}

void ContentLoader::fileOpened(const QString& path, const std::vector<std::string>& notes,
                               const ReadOptions& reading) {
    m_views.sourcePanel().setFile(QFileInfo(path).fileName());
    if (!path.isEmpty()) {
        preferences::addRecentFile(path, reading);
    }
    for (const std::string& note : notes) {
        m_banner.showNotice(qtText(note));
    }
    emit changed();
}

} // namespace strideview

#include "app/window/content_loader.h"

#include "app/compare/compare_view.h"
#include "app/inside/arrays_view.h"
#include "app/jobs/trace_jobs.h"
#include "app/kernel/kernel_session.h"
#include "app/lesson/lessons_view.h"
#include "app/lesson/script/library.h"
#include "app/live/live_view.h"
#include "app/look/widgets.h"
#include "app/open/changed_file_offer.h"
#include "app/open/matrix_opener.h"
#include "app/program/program_pane.h"
#include "app/steps/steps_view.h"
#include "app/window/banner.h"
#include "app/window/preferences.h"
#include "app/window/source_panel.h"
#include "app/window/view_stack.h"
#include "core/formats/image/images.h"
#include "core/program/pasted/source_form.h"

#include <QDir>
#include <QFileDialog>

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

/// The steps of such a matrix are thousands of calls, or show only a corner of it.
bool opensOnItsPicture(const OpenedMatrix& opened) {
    constexpr std::size_t mostCellsStepped = 10'000;
    return opened.colour || QDir::match(imagePatterns(), QFileInfo(opened.path).fileName()) ||
           opened.source.matrix->elementCount() > mostCellsStepped;
}

} // namespace

ContentLoader::ContentLoader(QWidget& window, ViewStack& views, Banner& banner)
    : m_views(views),
      m_banner(banner),
      m_opener(new MatrixOpener(m_job, &window)),
      m_changedFile(new ChangedFileOffer(&window)) {
    const SourcePanel* panel = &views.sourcePanel();
    connect(panel, &SourcePanel::sampleEdited, this, &ContentLoader::showEditedSample);
    connect(panel, &SourcePanel::sampleWanted, this, &ContentLoader::showDefaultSamples);
    connect(&views, &ViewStack::viewShown, this, &ContentLoader::describeDefaultSample);
    connect(&views.program(), &ProgramPane::closeWanted, this, &ContentLoader::closeProgram);
    connect(&views.lessons(), &LessonsView::programWanted, this, [this](const QString& source) {
        showProgram([&] { m_views.program().openProgram({{}, source}); });
    });
    connect(m_opener, &MatrixOpener::opened, this, &ContentLoader::showMatrix);
    connect(&m_job, &BackgroundJob::failed, &banner, &Banner::showProblem);
    connect(m_changedFile, &ChangedFileOffer::accepted, this,
            [this](const QString& path, const ReadOptions& reading) {
                m_opener->open(path, m_matrixType, reading);
            });
    connect(&views.steps().arrays(), &ArraysView::liveWanted, this, [this](const auto& copy) {
        m_job.start("Reading the array", copy, [this](const ArrayCopy& array) {
            // Live cannot show the array beside the result of an open kernel, so that is closed.
            if (m_content == Content::Kernel && !changeContent(Content::MatrixFile)) {
                return;
            }
            if (isMatrix(m_content)) {
                m_content = Content::MatrixFile;
                shareSource(array.source);
                m_views.sourcePanel().setFile(array.source.name);
            } else {
                m_views.live().setSource(array.source);
            }
            m_views.showView(ViewId::Live);
            for (const std::string& note : array.notes) {
                m_banner.showNotice(qtText(note));
            }
        });
    });
    connectKernel();
}

QWidget* ContentLoader::changedFileOffer() const {
    return m_changedFile;
}

void ContentLoader::connectKernel() {
    m_views.program().setRunDiversion([this](bool onGpu) { return runAsKernel(onGpu); });
    connect(&m_views.kernel(), &KernelSession::matrixWanted, this,
            [this](const QString& path) { m_opener->open(path); });
    connect(&m_views.live(), &LiveView::ownKernelWanted, this, [this](bool fresh) {
        if (!isMatrix(m_content)) {
            m_matrix = m_views.live().source();
        }
        if (fresh) {
            showKernel([this] { m_views.program().newProgram(":/starter_kernel.cu"); }, {});
        } else if (const QString path = QFileDialog::getOpenFileName(
                       &m_views, "Open a kernel", {}, "CUDA source (*.cu *.cuh);;All files (*)");
                   !path.isEmpty()) {
            openKernel(path);
        }
    });
}

void ContentLoader::openKernel(const QString& path, const std::string& entry) {
    try {
        const StoredSource source = loadSource(path);
        if (showKernel([&] { m_views.program().openProgram(source); }, entry)) {
            m_mainIgnored = formOf(source.text) == SourceForm::Program;
            fileOpened(path, {});
        }
    } catch (const Error& error) {
        m_banner.showProblem(error.what());
    }
}

bool ContentLoader::showKernel(const std::function<void()>& open, const std::string& entry) {
    if (!changeContent(Content::Kernel)) {
        return false;
    }
    open();
    m_views.openKernel(m_matrix.matrix ? m_matrix : sourceOf(defaultSample(ViewId::Live)), entry);
    m_views.showView(ViewId::Live);
    m_views.program().focusEditor();
    return true;
}

bool ContentLoader::runAsKernel(bool onGpu) {
    const SourceForm form = formOf(m_views.program().request().text);
    if (m_content == Content::Program && form == SourceForm::Kernels) {
        m_views.program().job().cancel();
        m_views.arrangeFor(m_content = Content::Kernel);
        m_views.openKernel(m_matrix.matrix ? m_matrix : sourceOf(defaultSample(ViewId::Live)), {});
        m_views.showView(ViewId::Live);
    } else if (m_content == Content::Kernel && form == SourceForm::Program && !m_mainIgnored) {
        m_views.arrangeFor(m_content = Content::Program);
        m_views.live().setSource({});
        m_views.showView(ViewId::Steps);
    }
    if (m_content == Content::Kernel) {
        m_views.kernel().run(onGpu);
    }
    return m_content == Content::Kernel;
}

void ContentLoader::closeProgram() {
    if (m_content != Content::Kernel || !m_matrix.matrix) {
        showDefaultSamples();
    } else if (changeContent(Content::MatrixFile)) {
        shareSource(m_matrix);
        m_views.sourcePanel().setFile(m_matrix.name);
        m_views.showView(ViewId::Live);
    }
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
    m_matrix = source;
    m_views.steps().setSource(source);
    m_views.live().setSource(source);
    m_views.compare().setSource(source);
    m_views.compare().dropOldSource();
}

void ContentLoader::showDefaultSamples() {
    if (!changeContent(Content::DefaultSamples)) {
        return;
    }
    m_matrix = {};
    m_changedFile->watch({});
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
    m_mainIgnored = false;
    if (content != Content::Kernel && content != Content::MatrixFile) {
        m_changedFile->watch({});
    }
    m_views.arrangeFor(content);
    m_views.program().clear();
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
        m_matrixType = type;
        m_opener->open(path, type, reading);
    }
}

void ContentLoader::openProgram(const QString& path, const QString& buildOptions) {
    m_job.start(
        "Opening " + QFileInfo(path).fileName(),
        [path](const Progress&) { return loadSource(path); },
        [this, path, buildOptions](const StoredSource& source) {
            const auto open = [&] { m_views.program().openProgram(source, buildOptions); };
            if (buildOptions.isEmpty() && formOf(source.text) == SourceForm::Kernels
                    ? showKernel(open, {})
                    : showProgram(open)) {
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
    Source source = matrix.source;
    source.colour = matrix.colour;
    if (m_content == Content::Kernel) {
        m_banner.hide();
        m_views.kernel().setMatrix(m_matrix = source);
    } else if (changeContent(Content::MatrixFile)) {
        // The view changes before it gets the matrix, so that Steps does not start to record it.
        if (opensOnItsPicture(matrix) && m_views.currentId() != ViewId::Compare) {
            m_views.live().setSource({});
            m_views.showView(ViewId::Live);
        }
        shareSource(source);
    } else {
        return;
    }
    m_changedFile->watch(matrix.path, matrix.reading);
    fileOpened(matrix.path, matrix.notes, matrix.reading);
    m_views.sourcePanel().setFile(source.name);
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

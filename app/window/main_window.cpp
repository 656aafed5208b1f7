#include "app/window/main_window.h"

#include "app/jobs/load_job.h"
#include "app/jobs/trace_jobs.h"
#include "app/live/live_view.h"
#include "app/look/widgets.h"
#include "app/steps/scene/picture.h"
#include "app/steps/steps_view.h"
#include "app/window/banner.h"
#include "app/window/device_button.h"
#include "app/window/job_indicator.h"
#include "app/window/preferences.h"

#include <QBoxLayout>
#include <QDragEnterEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QStackedWidget>
#include <QStatusBar>

namespace strideview {
namespace {

/// A ramp of numbers is easy to follow through memory, but `relax` has nothing to do on it.
SampleSpec defaultSample(ViewId view) {
    return view == ViewId::Live ? SampleSpec{Pattern::HotPlate, Shape::matrix(120, 128)}
                                : SampleSpec();
}

Source sourceOf(const SampleSpec& sample, const Progress& progress = {}) {
    return {"Sample", std::make_shared<const Matrix>(
                          makeSample(sample.pattern, sample.shape, sample.type, progress))};
}

QString droppedFile(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow(const WindowOptions& options)
    : m_topBar(new TopBar(options.device)),
      m_banner(new Banner),
      m_sourcePanel(new SourcePanel),
      m_steps(new StepsView),
      m_live(new LiveView(options.surface)),
      m_views(new QStackedWidget),
      m_sidePanels(new QStackedWidget),
      m_status(new ElidedLabel("quiet")),
      m_indicator(new JobIndicator({&m_saving, &m_loading, &m_steps->job(), &m_live->job()})) {
    assemble();
    connectParts();
    setAcceptDrops(true);
    setWindowIcon(QIcon(":/icon.png"));
    if (!restoreGeometry(preferences::geometry())) {
        resize(1280, 720);
    }
    showDefaultSamples();
    if (!options.file.isEmpty()) {
        openFile(options.file, options.type);
    }
}

void MainWindow::assemble() {
    for (View* view : std::initializer_list<View*>{m_steps, m_live}) {
        m_views->addWidget(view);
        m_sidePanels->addWidget(view->sidePanel());
    }
    auto* sideBar = new QFrame;
    sideBar->setProperty("role", "sideBar");
    sideBar->setFixedWidth(262);
    auto* side = new QVBoxLayout(sideBar);
    side->setContentsMargins(12, 10, 10, 0);
    side->setSpacing(12);
    side->addWidget(m_sourcePanel);
    side->addWidget(m_sidePanels, 1);

    auto* middle = new QHBoxLayout;
    middle->addWidget(sideBar);
    middle->addWidget(m_views, 1);
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_topBar);
    layout->addWidget(m_banner);
    layout->addLayout(middle, 1);

    m_status->setObjectName("status");
    m_status->setContentsMargins(10, 0, 0, 0);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->setFixedHeight(24);
    statusBar()->addWidget(m_status, 1);
    statusBar()->addPermanentWidget(m_indicator);
}

void MainWindow::connectParts() {
    connect(m_topBar, &TopBar::openWanted, this, [this](const QString& path) { openFile(path); });
    connect(m_topBar, &TopBar::saveTraceWanted, this, &MainWindow::saveTraceAs);
    connect(m_topBar, &TopBar::exportWanted, this, &MainWindow::exportPicture);
    connect(m_topBar, &TopBar::viewWanted, this, &MainWindow::showView);
    connect(m_sourcePanel, &SourcePanel::sampleEdited, this, &MainWindow::showEditedSample);
    connect(m_sourcePanel, &SourcePanel::sampleWanted, this, &MainWindow::showDefaultSamples);
    connect(&m_loading, &BackgroundJob::failed, m_banner, &Banner::showProblem);
    connect(&m_saving, &BackgroundJob::failed, m_banner, &Banner::showProblem);
    const DeviceButton& device = m_topBar->deviceButton();
    for (View* view : std::initializer_list<View*>{m_steps, m_live}) {
        connect(view, &View::statusChanged, this, &MainWindow::refresh);
        view->setDevice(device.device());
        connect(view, &View::noted, m_banner, &Banner::showNotice);
        connect(&device, &DeviceButton::changed, view,
                [view, &device] { view->setDevice(device.device()); });
    }
}

View& MainWindow::currentView() const {
    return *static_cast<View*>(m_views->currentWidget());
}

bool MainWindow::busy() const {
    return m_indicator->runningJob() != nullptr;
}

void MainWindow::showView(ViewId view) {
    m_topBar->setView(view);
    m_views->setCurrentIndex(static_cast<int>(view));
    m_sidePanels->setCurrentIndex(static_cast<int>(view));
    if (m_content == Content::DefaultSamples) {
        m_sourcePanel->setSample(defaultSample(view));
    }
    currentView().setFocus();
    refresh();
}

void MainWindow::showDefaultSamples() {
    m_loading.cancel();
    m_banner->hide();
    m_content = Content::DefaultSamples;
    m_sourcePanel->setFile({});
    m_steps->setSource(sourceOf(defaultSample(ViewId::Steps)));
    m_live->setSource(sourceOf(defaultSample(ViewId::Live)));
    showView(static_cast<ViewId>(m_views->currentIndex()));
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
            m_steps->setSource(source);
            m_live->setSource(source);
            refresh();
        });
}

void MainWindow::openFile(const QString& path, std::optional<ElementType> type) {
    const QString name = QFileInfo(path).fileName();
    if (isTracePath(path)) {
        const auto open = [path](const Progress& progress) {
            return std::make_shared<const Plan>(openTrace(path, progress.part(0, 0.9)),
                                                progress.part(0.9, 1));
        };
        m_loading.start("Opening " + name, open,
                        [this, path](const std::shared_ptr<const Plan>& plan) {
                            m_live->setSource({});
                            m_steps->showTrace(plan);
                            fileOpened(Content::TraceFile, path, notesOn(plan->trace()));
                            showView(ViewId::Steps);
                        });
        return;
    }
    const auto load = [path, type](const Progress& progress) {
        return loadMatrix(path, type, progress);
    };
    m_loading.start("Loading " + name, load, [this, path, name](LoadedMatrix loaded) {
        const Source source{name, std::make_shared<const Matrix>(std::move(loaded.matrix))};
        m_steps->setSource(source);
        m_live->setSource(source);
        fileOpened(Content::MatrixFile, path, loaded.notes);
    });
}

void MainWindow::fileOpened(Content content, const QString& path,
                            const std::vector<std::string>& notes) {
    m_content = content;
    m_sourcePanel->setFile(QFileInfo(path).fileName());
    preferences::addRecentFile(path);
    m_banner->hide();
    for (const std::string& note : notes) {
        m_banner->showNotice(qtText(note));
    }
    refresh();
}

void MainWindow::saveTraceAs(const QString& path) {
    if (const auto plan = m_steps->playhead().plan()) {
        save(path,
             [plan, path](const Progress& progress) { saveTrace(plan->trace(), path, progress); });
    }
}

void MainWindow::exportPicture(const QString& path) {
    if (const auto draw = currentView().pictureMaker()) {
        save(path, [draw, path](const Progress&) { savePng(draw(), path); });
    } else {
        m_banner->showProblem("there is no picture to export");
    }
}

void MainWindow::save(const QString& path, std::function<void(const Progress&)> write) {
    if (m_saving.running()) {
        m_banner->showProblem(path + ": not saved, because another file is still being written");
        return;
    }
    m_saving.start(
        "Saving " + QFileInfo(path).fileName(),
        [write = std::move(write), path](const Progress& progress) {
            write(progress);
            return path;
        },
        [this](const QString& saved) { statusBar()->showMessage("  Saved " + saved, 5000); });
}

void MainWindow::refresh() {
    const View& view = currentView();
    const auto& plan = m_steps->playhead().plan();
    QString title;
    if (plan && &view == m_steps) { // the trace on show, while the next is still being recorded
        title = (m_content == Content::TraceFile ? "Trace of " : "") +
                qtText(plan->trace().header().title);
    } else if (view.source().matrix) {
        title = qtText(view.source().title());
    }
    m_topBar->setTitle(title);
    setWindowTitle(title + " – Strideview");
    m_topBar->setAvailable(m_content != Content::TraceFile, plan && &view == m_steps);
    QStringList status{view.status(), m_topBar->deviceButton().obstacle()};
    status.removeAll("");
    m_status->setText(status.join("  ·  "));
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        currentView().setFocus(); // a number has been typed: give the arrow keys back
    } else if (!currentView().handleKey(*event)) {
        QMainWindow::keyPressEvent(event);
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!droppedFile(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    openFile(droppedFile(*event));
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (m_saving.running()) {
        m_banner->showProblem(
            "a file is still being saved: wait for it, or cancel it, before closing");
        event->ignore();
        return;
    }
    preferences::setGeometry(saveGeometry());
}

} // namespace strideview

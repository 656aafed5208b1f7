#include "app/window/main_window.h"

#include "app/compare/compare_view.h"
#include "app/lesson/lesson_player.h"
#include "app/lesson/lessons_view.h"
#include "app/live/live_view.h"
#include "app/look/widgets.h"
#include "app/open/matrix_opener.h"
#include "app/program/file/draft_offer.h"
#include "app/program/program_pane.h"
#include "app/steps/steps_view.h"
#include "app/window/banner.h"
#include "app/window/device_button.h"
#include "app/window/job_indicator.h"
#include "app/window/preferences.h"
#include "app/window/workspace.h"

#include <QBoxLayout>
#include <QDragEnterEvent>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QStackedWidget>
#include <QStatusBar>

namespace strideview {
namespace {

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
      m_compare(new CompareView),
      m_lessons(new LessonsView),
      m_pages(new QStackedWidget),
      m_views(new QStackedWidget),
      m_sidePanels(new QStackedWidget),
      m_program(new ProgramPane(*m_steps, m_topBar->deviceButton().obstacle())),
      m_workspace(new Workspace(m_sourcePanel, m_sidePanels, m_program, m_views)),
      m_draftOffer(new DraftOffer(this)),
      m_status(new ElidedLabel("quiet")),
      m_indicator(
          new JobIndicator({&m_saving, &m_live->savingJob(), &m_loading, &m_live->referenceJob(),
                            &m_program->job(), &m_steps->job(), &m_live->job(), &m_lessons->job(),
                            &m_lessons->galleryJob(), &m_compare->job()})),
      m_opener(new MatrixOpener(m_loading, this)) {
    assemble();
    connectParts();
    connectProgram();
    connectLessons();
    addActions(m_topBar->actions()); // their keys work while the bar is hidden
    setAcceptDrops(true);
    setWindowIcon(QIcon(":/icon.png"));
    if (!restoreGeometry(preferences::geometry())) {
        resize(1280, 720);
    }
    showDefaultSamples();
    if (!options.file.isEmpty()) {
        openFile(options.file, options.type, options.reading);
    }
    if (options.readLesson) {
        showLesson(options.readLesson);
    } else if (!options.lesson.isEmpty()) {
        openLesson(options.lesson);
    }
}

void MainWindow::assemble() {
    for (View* view : std::initializer_list<View*>{m_steps, m_live, m_compare}) {
        m_views->addWidget(view);
        m_sidePanels->addWidget(view->sidePanel());
    }
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_topBar);
    layout->addWidget(m_banner);
    layout->addWidget(m_draftOffer);
    m_pages->addWidget(m_workspace);
    m_pages->addWidget(m_lessons);
    layout->addWidget(m_pages, 1);

    m_status->setObjectName("status");
    m_status->setContentsMargins(10, 0, 0, 0);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->setFixedHeight(24);
    statusBar()->addWidget(m_status, 1);
    statusBar()->addPermanentWidget(m_indicator);
}

void MainWindow::connectParts() {
    connect(
        m_topBar, &TopBar::openWanted, this,
        [this](const QString& path, const ReadOptions& reading) { openFile(path, {}, reading); });
    connect(m_topBar, &TopBar::saveTraceWanted, this, &MainWindow::saveTraceAs);
    connect(m_topBar, &TopBar::exportWanted, this, &MainWindow::exportPicture);
    connect(m_topBar, &TopBar::measurementsWanted, this, &MainWindow::exportMeasurements);
    connect(m_topBar, &TopBar::viewWanted, this, &MainWindow::showView);
    connect(m_sourcePanel, &SourcePanel::sampleEdited, this, &MainWindow::showEditedSample);
    connect(m_sourcePanel, &SourcePanel::sampleWanted, this, &MainWindow::showDefaultSamples);
    connect(m_opener, &MatrixOpener::opened, this, &MainWindow::showMatrix);
    m_opener->addCommands(m_topBar->openMenu());
    connect(&m_loading, &BackgroundJob::failed, m_banner, &Banner::showProblem);
    connect(&m_saving, &BackgroundJob::failed, m_banner, &Banner::showProblem);
    const DeviceButton& device = m_topBar->deviceButton();
    for (View* view : std::initializer_list<View*>{m_steps, m_live, m_compare}) {
        connect(view, &View::statusChanged, this, &MainWindow::refresh);
        view->setDevice(device.device());
        connect(view, &View::noted, m_banner, &Banner::showNotice);
        connect(&device, &DeviceButton::changed, view,
                [view, &device] { view->setDevice(device.device()); });
    }
    // Its job is the indicator's last. Live pauses when it is hidden, but ends the frame in hand.
    m_compare->setDisturbance([this] {
        return m_indicator->runningJob() != &m_compare->job() || !m_live->controller().idle();
    });
}

void MainWindow::connectProgram() {
    connect(m_topBar, &TopBar::newProgramWanted, this,
            [this] { showProgram([this] { m_program->newProgram(); }); });
    connect(m_draftOffer, &DraftOffer::recoveryWanted, this,
            [this] { showProgram([this] { m_program->recover(m_draftOffer->take()); }); });
    connect(m_program, &ProgramPane::closeWanted, this, &MainWindow::showDefaultSamples);
    connect(m_program, &ProgramPane::titleChanged, this, &MainWindow::refresh);
    connect(m_program, &ProgramPane::failed, m_banner, &Banner::showProblem);
    connect(&m_program->job(), &BackgroundJob::started, m_banner, &QWidget::hide);
    connect(m_program, &ProgramPane::saved, this, [this](const QString& path) {
        preferences::addRecentFile(path);
        m_banner->hide();
        statusBar()->showMessage("  Saved " + path, 5000);
    });
}

View& MainWindow::currentView() const {
    return m_pages->currentWidget() == m_lessons ? *m_lessons
                                                 : *static_cast<View*>(m_views->currentWidget());
}

bool MainWindow::busy() const {
    return m_indicator->runningJob() != nullptr;
}

void MainWindow::refresh() {
    const View& view = currentView();
    const auto& plan = m_steps->playhead().plan();
    const bool saved = m_content == Content::TraceFile || m_content == Content::ProgramTrace;
    QString title;
    if (&view == m_lessons) {
        title = m_lessons->title();
    } else if (&view == m_compare) {
        title = m_compare->title();
    } else if (m_content == Content::Program) {
        title = m_program->title();
    } else if (plan &&
               &view == m_steps) { // the trace on show, while the next is still being recorded
        title = (saved ? "Trace of " : "") + qtText(plan->trace().header().title);
    } else if (view.source().matrix) {
        title = qtText(view.source().title());
    }
    m_topBar->setTitle(title);
    setWindowTitle(title + " – Strideview");
    m_topBar->setAvailable(!saved && m_content != Content::Program,
                           &view == m_lessons ? m_lessons->player().playhead().plan() != nullptr
                                              : plan && &view == m_steps);
    m_topBar->setEditingProgram(m_content == Content::Program && &view == m_steps);
    m_topBar->setMeasurementsShown(&view == m_compare && m_compare->report());
    if (&view == m_lessons) {
        m_topBar->deviceButton().hide(); // only the simulated device shows single accesses
    }
    QStringList status{view.status(), m_topBar->deviceButton().obstacle()};
    status.removeAll("");
    m_status->setText(status.join("  ·  "));
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (const auto* box = qobject_cast<QPlainTextEdit*>(focusWidget());
        box != nullptr && !box->isReadOnly()) {
        // A text box passes on the arrow that would take its caret past an end.
        if (event->key() == Qt::Key_Escape) {
            currentView().setFocus();
        }
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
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
    if (m_saving.running() || m_live->savingJob().running()) {
        m_banner->showProblem(
            "a file is still being saved: wait for it, or cancel it, before closing");
        event->ignore();
        return;
    }
    if (!m_program->mayLeave()) {
        event->ignore();
        return;
    }
    m_program->clear();
    m_lessons->setPresenting(false);
    preferences::setGeometry(saveGeometry());
}

} // namespace strideview

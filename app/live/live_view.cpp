#include "app/live/live_view.h"

#include "app/charts/residual_chart.h"
#include "app/live/colour_bar.h"
#include "app/live/live_options.h"
#include "app/look/glyph_button.h"
#include "app/look/widgets.h"
#include "core/base/text.h"

#include <QBoxLayout>
#include <QKeyEvent>

namespace strideview {

LiveView::LiveView(SurfaceChoice surface, QWidget* parent)
    : View(parent),
      m_canvas(new LiveCanvas(surface)),
      m_controller(*m_canvas),
      m_options(new LiveOptions(this)),
      m_colourBar(new ColourBar),
      m_chart(new ResidualChart),
      m_progress(new ElidedLabel("caption")),
      m_rates(makeLabel({}, "quiet")),
      m_hover(new ElidedLabel("code")) {
    m_progress->setObjectName("liveProgress");
    m_hover->setObjectName("liveHover");
    m_chart->setMinimumWidth(280);
    auto* picture = new QHBoxLayout;
    picture->addWidget(m_canvas, 5);
    picture->addWidget(m_colourBar);
    picture->addWidget(m_chart, 2);
    auto* readings = new QHBoxLayout;
    readings->addWidget(m_hover, 1);
    readings->addWidget(m_rates);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 8, 10, 5);
    layout->addLayout(picture, 1);
    layout->addLayout(readings);
    layout->addLayout(makeControls());
    setFocusProxy(m_canvas);

    m_chartTimer.setSingleShot(true);
    m_chartTimer.setInterval(100);
    connect(&m_chartTimer, &QTimer::timeout, this,
            [this] { m_chart->plot(m_controller.residuals(), m_controller.tolerance()); });
    connect(&m_controller, &LiveController::changed, this, &LiveView::refresh);
    connect(m_options, &LiveOptions::jobChanged, this, &LiveView::invalidate);
    connect(m_options, &LiveOptions::toleranceChanged, &m_controller,
            &LiveController::setTolerance);
    connect(m_options, &LiveOptions::fullSpeedChanged, &m_controller,
            &LiveController::setFullSpeed);
    connect(m_options, &LiveOptions::interopChanged, &m_controller,
            &LiveController::setInteropWanted);
    connect(m_options, &LiveOptions::sliceChanged, m_canvas, &LiveCanvas::setSlice);
    const auto fail = [this](const QString& message) { showNothing(asSentence(message) + "."); };
    connect(&job(), &BackgroundJob::failed, this, fail);
    connect(&m_controller, &LiveController::failed, this, fail);
    connect(&job(), &BackgroundJob::cancelled, this, [this] {
        showNothing("The upload was cancelled. Change the layout or the kernel to start another.");
    });
}

QLayout* LiveView::makeControls() {
    auto* reset = named(new GlyphButton(Glyph::First), "reset", "Back to the input (Home)");
    m_run = named(new GlyphButton(Glyph::Play), "run", "Run or pause (Space)");
    auto* step = named(new GlyphButton(Glyph::Next), "sweep", "One launch (Right)");
    auto* fit = makeButton("Fit", "liveFit", "Show the whole matrix (F)");
    connect(reset, &QToolButton::clicked, &m_controller, &LiveController::reset);
    connect(m_run, &QToolButton::clicked, this, &LiveView::toggleRunning);
    connect(step, &QToolButton::clicked, &m_controller, &LiveController::stepOnce);
    connect(fit, &QToolButton::clicked, m_canvas, &LiveCanvas::fit);
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    for (QWidget* button : std::initializer_list<QWidget*>{reset, m_run, step}) {
        row->addWidget(button);
    }
    row->addSpacing(12);
    row->addWidget(m_progress, 1);
    row->addWidget(fit);
    return row;
}

QWidget* LiveView::sidePanel() const {
    return m_options;
}

void LiveView::rebuild() {
    auto upload = [old = m_controller.setSession(nullptr), matrix = source().matrix,
                   layout = m_options->chosenLayout(), kernel = m_options->kernel(),
                   device = device()](const Progress& progress) mutable {
        old.reset();
        return std::make_shared<LiveSession>(matrix, layout, kernel, device, progress);
    };
    job().start(
        "Uploading the matrix", std::move(upload), [this](std::shared_ptr<LiveSession> session) {
            const Placement& placement = session->latest().placement();
            m_colourBar->setScale(session->range(), isComplex(placement.type));
            m_options->adaptTo(placement.shape.slices,
                               !session->device().simulated && m_canvas->glSurface() != nullptr);
            m_chart->setVisible(m_options->kernel() == Kernel::Relax);
            for (const std::string& note : session->notes()) {
                emit noted(qtText(note));
            }
            m_controller.setSession(std::move(session));
        });
}

void LiveView::showNothing(const QString& reason) {
    m_controller.setSession(nullptr);
    m_canvas->setPlaceholder(reason);
}

void LiveView::toggleRunning() {
    m_controller.setRunning(m_controller.state() != LiveState::Running);
}

void LiveView::hideEvent(QHideEvent* /*event*/) {
    m_controller.setRunning(false);
}

QString LiveView::progressText() const {
    const QString sweeps = qtText(counted(m_controller.launches(), "sweep"));
    const QList<QPointF>& residuals = m_controller.residuals();
    const QString change =
        residuals.isEmpty() ? QString() : QString::number(residuals.back().y(), 'g', 3);
    const QString kernel = qtText(nameOf(m_options->kernel()));
    switch (m_controller.state()) {
    case LiveState::Empty:
        return {};
    case LiveState::Converged:
        return QString("Converged after %1: the mean change per cell is %2").arg(sweeps, change);
    case LiveState::Done:
        return "The result of " + kernel;
    case LiveState::NotFinite:
        return QString("Stopped after %1: NaN or infinite cells spread, so relax cannot converge")
            .arg(sweeps);
    case LiveState::Capped:
        return QString("Stopped at the limit of %1: the mean change per cell is still %2")
            .arg(sweeps, change);
    case LiveState::Paused:
    case LiveState::Running:
        break;
    }
    return residuals.isEmpty()
               ? QString("The input, on the device. Press Space to run %1.").arg(kernel)
               : QString("After %1 the mean change per cell is %2").arg(sweeps, change);
}

void LiveView::refresh() {
    m_run->setGlyph(m_controller.state() == LiveState::Running ? Glyph::Pause : Glyph::Play);
    m_progress->setText(progressText());
    m_hover->setText(m_controller.hoverText());
    m_rates->setText(m_controller.framesPerSecond() == 0
                         ? QString()
                         : QString("%L1 sweeps/s%2 · %3 frames/s")
                               .arg(m_controller.sweepsPerSecond(), 0, 'f', 0)
                               .arg(m_controller.path() == PaintPath::Cpu ? " on the CPU" : "")
                               .arg(m_controller.framesPerSecond(), 0, 'f', 0));
    if (!m_chartTimer.isActive()) {
        m_chartTimer.start();
    }
    emit statusChanged();
}

QString LiveView::status() const {
    switch (m_controller.path()) {
    case PaintPath::Interop:
        return "CUDA–OpenGL interop: the paint kernel writes the texture, and no pixel crosses to "
               "the host";
    case PaintPath::ThroughHost:
        return "Fallback: painted on the GPU and copied through host memory, because " +
               m_controller.interopObstacle();
    case PaintPath::Cpu:
        return "Fallback: the simulated GPU runs and paints on the CPU";
    case PaintPath::None:
        break;
    }
    return {};
}

bool LiveView::handleKey(const QKeyEvent& event) {
    if (event.key() == Qt::Key_Space) {
        toggleRunning();
    } else if (event.key() == Qt::Key_Right || event.key() == Qt::Key_PageDown) {
        m_controller.stepOnce();
    } else if (event.key() == Qt::Key_Home) {
        m_controller.reset();
    } else {
        return m_canvas->handleZoomKey(event.key());
    }
    return true;
}

std::function<QImage()> LiveView::pictureMaker() {
    if (m_controller.state() == LiveState::Empty) {
        return {};
    }
    return [image = grab(QRect(0, 0, width(), m_canvas->geometry().bottom() + 8)).toImage()] {
        return image;
    };
}

} // namespace strideview

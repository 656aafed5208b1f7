#include "app/steps/steps_view.h"

#include "app/jobs/trace_jobs.h"
#include "app/look/widgets.h"
#include "app/steps/caption_card.h"
#include "app/steps/scene/picture.h"
#include "app/steps/scene/scene_painter.h"
#include "app/steps/step_list.h"
#include "app/steps/steps_canvas.h"
#include "app/steps/transport_bar.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QKeyEvent>
#include <QPainter>

namespace strideview {
namespace {

class Legend : public QWidget {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        paintLegend(painter, rect(), Theme::current());
    }
};

/// The same call in a new recording of the same job, as far into its loop as the loop allows.
std::optional<Position> matching(const Trace& before, Position position, const Trace& after) {
    const StepGroup& old = before.groups()[before.groupOf(position.step)];
    for (const StepGroup& group : after.groups()) {
        if (group.section == old.section && group.label == old.label) {
            const std::size_t step =
                group.first + std::min(position.step - old.first, group.count - 1);
            const std::size_t rows = after.rowsOf(step);
            return position.row && rows > 1 ? Position{step, std::min(*position.row, rows - 1)}
                                            : Position{step};
        }
    }
    return std::nullopt;
}

} // namespace

StepsView::StepsView(QWidget* parent)
    : View(parent),
      m_canvas(new StepsCanvas(m_playhead)),
      m_options(new RunOptions),
      m_sidePanel(new QWidget(this)) {
    auto* side = new QVBoxLayout(m_sidePanel);
    side->setContentsMargins(0, 0, 0, 0);
    side->addWidget(m_options);
    side->addWidget(new StepList(m_playhead), 1);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 8, 10, 5);
    layout->setSpacing(0);
    layout->addWidget(m_canvas, 1);
    layout->addWidget(makeLegendRow());
    layout->addWidget(new CaptionCard(m_playhead));
    layout->addSpacing(5);
    layout->addWidget(new TransportBar(m_playhead));
    setFocusProxy(m_canvas);

    connect(m_options, &RunOptions::changed, this, &StepsView::invalidate);
    connect(&m_playhead, &Playhead::planChanged, this, &View::statusChanged);
    connect(&job(), &BackgroundJob::failed, this,
            [this](const QString& message) { showNothing(asSentence(message) + "."); });
    connect(&job(), &BackgroundJob::cancelled, this, [this] {
        showNothing(
            "The recording was cancelled. Change the layouts or the kernel to start another.");
    });
    showNothing("Recording the steps…");
}

QWidget* StepsView::makeLegendRow() {
    auto* row = new QWidget;
    row->setFixedHeight(28);
    auto* legend = new Legend;
    legend->setAccessibleName("Legend");
    auto* toScale = named(new QCheckBox("Padding to scale"), "paddingToScale",
                          "Draw data and padding in their true proportion");
    auto* fit = makeButton("Fit", "fit", "Show everything, or go back to a readable size (F)");
    connect(toScale, &QCheckBox::toggled, m_canvas, &StepsCanvas::setPaddingToScale);
    connect(fit, &QToolButton::clicked, m_canvas, &StepsCanvas::fit);
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 1, 0, 1);
    layout->addWidget(legend, 1);
    layout->addWidget(toScale);
    layout->addWidget(fit);
    return row;
}

void StepsView::rebuild() {
    m_options->show();
    const RunRequest request = m_options->request();
    const auto record = [source = source(), request, device = device()](const Progress& progress) {
        Recording recording =
            recordMatrix(source.title(), source.matrix, request, device, progress.part(0, 0.97));
        return std::pair(std::make_shared<const Plan>(recording.trace, progress.part(0.97, 1)),
                         std::move(recording.outcome));
    };
    job().start("Recording the steps", record, [this, request](auto recorded) {
        showRecording(recorded.first, recorded.second.uploadedStep, request);
        for (const std::string& note : recorded.second.notes) {
            emit noted(qtText(note));
        }
    });
}

void StepsView::showRecording(std::shared_ptr<const Plan> plan, std::size_t uploadedStep,
                              const RunRequest& request) {
    // "What if the width is 129?" keeps the user's place; other layouts or kernels start afresh.
    std::optional<Position> kept;
    if (m_playhead.plan() && m_recorded == request && m_playhead.position() != m_opening) {
        kept = matching(m_playhead.plan()->trace(), m_playhead.position(), plan->trace());
    }
    m_recorded = request;
    m_opening = {uploadedStep};
    m_playhead.setPlan(std::move(plan), kept.value_or(m_opening));
}

void StepsView::dropSource() {
    job().cancel();
    setSource({});
    m_options->hide();
    m_recorded.reset();
}

void StepsView::showMessage(const QString& message) {
    dropSource();
    showNothing(message);
}

void StepsView::showTrace(std::shared_ptr<const Plan> plan) {
    dropSource();
    const std::size_t step = plan->trace().keyStep();
    m_playhead.setPlan(std::move(plan), {step});
}

void StepsView::showNothing(const QString& reason) {
    m_canvas->setPlaceholder(reason);
    m_playhead.setPlan(nullptr);
}

QString StepsView::status() const {
    if (!m_playhead.plan()) {
        return {};
    }
    const TraceHeader& header = m_playhead.plan()->trace().header();
    return qtText(header.simulated ? "Recorded on the simulated GPU"
                                   : "Recorded on " + header.device);
}

bool StepsView::handleKey(const QKeyEvent& event) {
    const int key = event.key();
    const int rows = key == Qt::Key_Down ? 1 : key == Qt::Key_Up ? -1 : 0;
    const int columns = key == Qt::Key_Right ? 1 : key == Qt::Key_Left ? -1 : 0;
    if (rows + columns != 0 && event.modifiers().testFlag(Qt::ShiftModifier)) {
        m_playhead.moveSelection(rows, columns);
        return true;
    }
    switch (key) {
    case Qt::Key_Right:
    case Qt::Key_Down:
        m_playhead.next();
        break;
    case Qt::Key_Left:
    case Qt::Key_Up:
        m_playhead.previous();
        break;
    case Qt::Key_PageDown:
        m_playhead.nextEntry();
        break;
    case Qt::Key_PageUp:
        m_playhead.previousEntry();
        break;
    case Qt::Key_Home:
        m_playhead.first();
        break;
    case Qt::Key_End:
        m_playhead.last();
        break;
    case Qt::Key_Space:
        m_playhead.setPlaying(!m_playhead.playing());
        break;
    case Qt::Key_Escape:
        m_playhead.select(std::nullopt);
        break;
    default:
        return m_canvas->handleZoomKey(key);
    }
    return true;
}

std::function<QImage()> StepsView::pictureMaker() {
    if (!m_playhead.plan()) {
        return {};
    }
    FrameState state = m_playhead.frame();
    state.position = m_playhead.position();
    state.progress = 1;
    return [plan = m_playhead.plan(), state, toScale = m_canvas->paddingToScale(),
            theme = Theme::current()] { return drawPicture(*plan, state, toScale, theme); };
}

} // namespace strideview

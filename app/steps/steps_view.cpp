#include "app/steps/steps_view.h"

#include "app/inside/arrays_view.h"
#include "app/inside/block_transport.h"
#include "app/jobs/trace_jobs.h"
#include "app/look/widgets.h"
#include "app/steps/caption_card.h"
#include "app/steps/finding_card.h"
#include "app/steps/launch/launch_panel.h"
#include "app/steps/legend_row.h"
#include "app/steps/scene/nearest_position.h"
#include "app/steps/scene/picture.h"
#include "app/steps/step_list.h"
#include "app/steps/steps_canvas.h"
#include "app/steps/transport_bar.h"
#include "app/steps/view_as.h"

#include <QBoxLayout>
#include <QKeyEvent>

namespace strideview {
namespace {

/// Finds the same call in a new recording of the same job. If the call's loop has become shorter,
/// the result may be the loop's last turn.
std::optional<Position> matching(const Trace& before, Position position, const Trace& after) {
    const StepGroup& old = before.groups()[before.groupOf(position.step)];
    for (const StepGroup& group : after.groups()) {
        if (group.section == old.section && group.label == old.label) {
            const std::size_t step =
                group.first + std::min(position.step - old.first, group.count - 1);
            return nearestPosition(after, step, position.row);
        }
    }
    return std::nullopt;
}

} // namespace

StepsView::StepsView(QWidget* parent)
    : View(parent),
      m_canvas(new StepsCanvas(m_playhead)),
      m_arrays(new ArraysView(m_playhead)),
      m_legend(new LegendRow(m_playhead, *m_canvas)),
      m_transport(new TransportBar(m_playhead)),
      m_blockTransport(new BlockTransport(m_arrays->walk())),
      m_pageSwitch(makeButton("Arrays", "wholeArrays",
                              "Show whole arrays in place of the picture of memory (A)")),
      m_captionCard(new CaptionCard(m_playhead)),
      m_findingCard(new FindingCard(m_playhead)),
      m_launchPanel(new LaunchPanel(m_playhead)),
      m_viewAs(new ViewAsCommand(m_playhead, this)),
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
    layout->addWidget(m_arrays, 1);
    layout->addWidget(m_legend);
    auto* cards = new QVBoxLayout;
    cards->setSpacing(4);
    cards->addWidget(m_launchPanel);
    cards->addWidget(m_findingCard);
    cards->addWidget(m_captionCard);
    layout->addLayout(cards);
    layout->addSpacing(5);
    m_pageSwitch->setProperty("role", "outlined");
    m_pageSwitch->setCheckable(true);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_transport, 1);
    bottom->addWidget(m_blockTransport, 1);
    bottom->addSpacing(8);
    bottom->addWidget(m_pageSwitch);
    layout->addLayout(bottom);
    m_arrays->hide();
    setFocusProxy(m_canvas);

    connect(m_options, &RunOptions::changed, this, &StepsView::invalidate);
    connect(&m_playhead, &Playhead::planChanged, this, &View::statusChanged);
    connect(&m_playhead, &Playhead::moved, this, &StepsView::choosePage);
    connect(m_pageSwitch, &QToolButton::clicked, this, &StepsView::chooseArrays);
    connect(m_arrays, &ArraysView::memoryWanted, this, [this] { chooseArrays(false); });
    connect(m_arrays, &ArraysView::depthChanged, this, &StepsView::showCards);
    connect(m_arrays, &ArraysView::lineWanted, this, &StepsView::lineWanted);
    connect(m_arrays, &ArraysView::viewAsWanted, m_viewAs, &ViewAsCommand::ask);
    connect(m_findingCard, &FindingCard::threadsToggled, this, [this] {
        // The list of a thread's accesses belongs to the picture of memory.
        if (m_showsArrays && m_findingCard->threadsWanted()) {
            chooseArrays(false);
        }
        showCards();
    });
    connect(m_launchPanel, &LaunchPanel::lineWanted, this, &StepsView::lineWanted);
    connect(m_legend, &LegendRow::viewAsWanted, this, [this] { m_viewAs->ask(noBlock); });
    connect(m_canvas, &StepsCanvas::menuWanted, m_viewAs, &ViewAsCommand::showMenu);
    connect(&job(), &BackgroundJob::failed, this,
            [this](const QString& message) { showNothing(asSentence(message) + "."); });
    connect(&job(), &BackgroundJob::cancelled, this, [this] {
        showNothing(
            "The recording was cancelled. Change the layouts or the kernel to start another.");
    });
    showNothing("Recording the steps…");
}

StepsView::~StepsView() {
    // They refer to the playhead, which goes before the children do.
    m_arrays->disconnect(this);
    delete m_blockTransport;
    delete m_arrays;
}

void StepsView::choosePage() {
    const std::optional<std::size_t> finding = m_playhead.finding();
    // Only a program's trace has sources.
    const bool ofProgram =
        m_playhead.plan() && !m_playhead.plan()->trace().header().sources.empty();
    bool arrays = m_playhead.step().launch && ofProgram ? m_arraysAtLaunches : m_arraysElsewhere;
    if (finding) {
        const auto chosen = m_arraysAtFindings.find(*finding);
        arrays = chosen != m_arraysAtFindings.end() ? chosen->second : m_arrays->canShowFinding();
    }
    showPage(m_playhead.plan() && (arrays || m_arrays->explaining()));
}

void StepsView::chooseArrays(bool shown) {
    if (!m_playhead.plan()) {
        return;
    }
    const bool ofProgram = !m_playhead.plan()->trace().header().sources.empty();
    if (const std::optional<std::size_t> finding = m_playhead.finding()) {
        m_arraysAtFindings[*finding] = shown;
    } else {
        (m_playhead.step().launch && ofProgram ? m_arraysAtLaunches : m_arraysElsewhere) = shown;
    }
    showPage(shown);
}

void StepsView::showPage(bool arrays) {
    if (std::exchange(m_showsArrays, arrays) != arrays) {
        QWidget* shown = arrays ? static_cast<QWidget*>(m_arrays) : m_canvas;
        QWidget* hidden = arrays ? static_cast<QWidget*>(m_canvas) : m_arrays;
        const bool focused = hidden->hasFocus() || hidden->isAncestorOf(window()->focusWidget());
        setFocusProxy(shown);
        shown->show();
        if (focused) {
            shown->setFocus();
        }
        hidden->hide();
        m_legend->setVisible(!arrays);
    }
    m_pageSwitch->setChecked(arrays);
    m_pageSwitch->setEnabled(m_playhead.plan() != nullptr);
    showCards();
}

void StepsView::showCards() {
    const bool finding = m_playhead.finding().has_value();
    const bool launch = m_playhead.step().launch.has_value();
    const bool inside = m_arrays->walk().viewer() != nullptr;
    // At a launch, the page of arrays has a caption of its own.
    m_captionCard->setVisible(m_playhead.plan() && !finding && !(m_showsArrays && launch));
    m_findingCard->setVisible(finding);
    m_launchPanel->setOpen(launch && !m_showsArrays &&
                           (!finding || m_findingCard->threadsWanted()));
    m_transport->setVisible(!inside);
    m_blockTransport->setVisible(inside);
}

void StepsView::rebuild() {
    m_options->show();
    m_options->suit(*source().matrix);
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
    // If only the matrix has changed, the user stays at the same call. Other layouts or another
    // kernel make different calls, so the view then opens at the end of the upload.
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

void StepsView::showTrace(std::shared_ptr<const Plan> plan,
                          std::shared_ptr<Inspection> inspection) {
    dropSource();
    m_arraysAtLaunches = true;
    m_arraysAtFindings.clear();
    m_arrays->setInspection(std::move(inspection));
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
    if (m_showsArrays && m_arrays->handleKey(event)) {
        return true;
    }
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
    case Qt::Key_BracketLeft:
    case Qt::Key_BracketRight:
        m_launchPanel->pickNeighbour(key == Qt::Key_BracketLeft ? -1 : 1);
        break;
    case Qt::Key_A:
        chooseArrays(!m_showsArrays);
        break;
    case Qt::Key_T:
        m_findingCard->toggleThreads();
        break;
    case Qt::Key_V:
        m_viewAs->ask(noBlock);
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
    if (m_showsArrays) {
        return [shown = m_arrays->shown(), theme = Theme::current()] {
            return PagePicture(shown).image(theme);
        };
    }
    return [plan = m_playhead.plan(), state = m_playhead.settledFrame(),
            toScale = m_canvas->paddingToScale(),
            theme = Theme::current()] { return drawPicture(*plan, state, toScale, theme); };
}

} // namespace strideview

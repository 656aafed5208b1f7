#include "app/live/live_readout.h"

#include "app/live/live_controller.h"
#include "app/look/glyph_button.h"
#include "app/look/widgets.h"
#include "core/base/text.h"

#include <QGridLayout>

namespace strideview {

LiveReadout::LiveReadout(LiveController& controller, QWidget* parent)
    : QWidget(parent),
      m_controller(controller),
      m_hover(new ElidedLabel("code")),
      m_selection(makeLabel({}, "code")),
      m_copy(makeButton("Copy", "copyValue",
                        "Copy the selected cell's value in the active picture (Ctrl+C)")),
      m_progress(new ElidedLabel("caption")),
      m_rates(makeLabel({}, "quiet")) {
    m_progress->setObjectName("liveProgress");
    m_hover->setObjectName("liveHover");
    m_selection->setObjectName("liveSelection");
    m_selection->setWordWrap(true);
    m_selection->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_selection->setFocusPolicy(Qt::NoFocus);
    m_selection->setMinimumWidth(1);
    m_copy->setProperty("role", "outlined");

    auto* card = new QFrame;
    card->setProperty("role", "card");
    auto* cells = new QGridLayout(card);
    cells->setContentsMargins(10, 3, 6, 3);
    cells->setVerticalSpacing(1);
    cells->addWidget(makeLabel("Hovered", "quiet"), 0, 0);
    cells->addWidget(m_hover, 0, 1);
    cells->addWidget(makeLabel("Selected", "quiet"), 1, 0, Qt::AlignTop);
    cells->addWidget(m_selection, 1, 1);
    cells->addWidget(m_copy, 0, 2, 2, 1);
    cells->setColumnStretch(1, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(5);
    layout->addWidget(card);
    layout->addLayout(makeTransport());
    connect(m_copy, &QToolButton::clicked, this, &LiveReadout::copyWanted);
}

QLayout* LiveReadout::makeTransport() {
    auto* reset = named(new GlyphButton(Glyph::First), "reset", "Back to the input (Home)");
    m_run = named(new GlyphButton(Glyph::Play), "run", "Run or pause (Space)");
    m_step = named(new GlyphButton(Glyph::Next), "sweep", "One launch (Right)");
    connect(reset, &QToolButton::clicked, &m_controller, &LiveController::reset);
    connect(m_run, &QToolButton::clicked, this, &LiveReadout::runToggled);
    connect(m_step, &QToolButton::clicked, &m_controller, &LiveController::stepOnce);
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    for (QWidget* button : std::initializer_list<QWidget*>{reset, m_run, m_step}) {
        row->addWidget(button);
    }
    row->addSpacing(12);
    row->addWidget(m_progress, 1);
    row->addWidget(m_rates);
    return row;
}

QString LiveReadout::selectionText(const Shape& shape) const {
    if (!m_controller.selected()) {
        return {};
    }
    QStringList parts{qtText(shape.subscripts(*m_controller.selected()))};
    for (const auto& [subject, value] : m_controller.readings().selected) {
        parts << qtText(nameOf(subject)) + QChar(QChar::Nbsp) + qtText(value);
    }
    if (parts.size() == 1) {
        parts << "no such cell";
    }
    return parts.join("   ");
}

QString LiveReadout::progressText(Kernel kernel) const {
    const QString sweeps = qtText(counted(m_controller.run().launches(), "sweep"));
    const QList<QPointF>& residuals = m_controller.run().residuals();
    const QString change =
        residuals.isEmpty() ? QString() : QString::number(residuals.back().y(), 'g', 3);
    const QString name = qtText(nameOf(kernel));
    switch (m_controller.run().state()) {
    case LiveState::Empty:
        return {};
    case LiveState::Converged:
        return QString("Converged after %1: the mean change per cell is %2").arg(sweeps, change);
    case LiveState::Done:
        return "The result of " + name;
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
    if (!m_controller.runnable()) {
        return "The input, on the device";
    }
    return residuals.isEmpty()
               ? QString("The input, on the device. Press Space to run %1.").arg(name)
               : QString("After %1 the mean change per cell is %2").arg(sweeps, change);
}

QString LiveReadout::ownProgressText(const QString& name) const {
    const std::size_t launches = m_controller.run().launches();
    if (!m_controller.runnable()) {
        return "The input. Press Run (Ctrl+R) to see what the kernel makes of it.";
    }
    if (launches == 0) {
        return QString("The input. Press Space to run %1.").arg(name);
    }
    if (launches > 1) {
        return QString("After %1 launches of %2").arg(qtText(grouped(launches)), name);
    }
    return "The result of " + name +
           (m_controller.iteratesFreely() ? ". Space runs it on its own result." : "");
}

void LiveReadout::refresh(Kernel kernel, const std::optional<QString>& ownName,
                          const Shape& shape) {
    m_run->setGlyph(m_controller.run().state() == LiveState::Running ? Glyph::Pause : Glyph::Play);
    m_run->setEnabled(m_controller.runnable());
    m_step->setEnabled(m_controller.runnable());
    m_progress->setText(ownName ? ownProgressText(*ownName) : progressText(kernel));
    m_hover->setText(qtText(m_controller.readings().hoverText));
    m_selection->setText(selectionText(shape));
    // Values change their length with each sweep, and the pictures must not jump with them.
    m_selection->setMinimumHeight(m_controller.selected() && isVisible() ? m_selection->height()
                                                                         : 0);
    m_copy->setEnabled(!m_controller.readings().selected.empty());
    m_rates->setText(
        m_controller.run().rates().framesPerSecond() == 0 ||
                (ownName ? m_controller.run().state() != LiveState::Running : !sweeps(kernel))
            ? QString()
            : QString("%L1 sweeps/s%2 · %3 frames/s")
                  .arg(m_controller.run().rates().sweepsPerSecond(), 0, 'f', 0)
                  .arg(m_controller.presenter().path() == PaintPath::Cpu ? " on the CPU" : "")
                  .arg(m_controller.run().rates().framesPerSecond(), 0, 'f', 0));
}

} // namespace strideview

#include "app/live/live_pane.h"

#include "app/live/colour_bar.h"
#include "app/look/widgets.h"
#include "core/base/text.h"

#include <QBoxLayout>

namespace strideview {
namespace {

QString factsOf(const LiveFrame& frame) {
    QStringList facts;
    if (frame.subject != Subject::Difference) {
        facts << qtText(describe(frame.shape, frame.type)) + (frame.ragged ? ", ragged" : "");
    }
    if (isComplex(frame.type)) {
        facts.prepend(qtText(nameOf(frame.viewport.part)));
    }
    if (frame.paddingBytes) {
        const std::size_t rowBytes = frame.shape.columns * elementBytes(frame.type);
        facts.prepend(*frame.paddingBytes == 0
                          ? "no padding"
                          : "pitch " + qtText(grouped(rowBytes + *frame.paddingBytes)) + " B");
    }
    return facts.join(" · ");
}

} // namespace

std::string_view nameOf(ComplexPart part) {
    constexpr std::array names{"magnitude", "phase", "real part", "imaginary part"};
    return names.at(static_cast<std::size_t>(part));
}

LivePane::LivePane(Subject subject, SurfaceChoice surface, QWidget* parent)
    : QWidget(parent),
      m_canvas(new LiveCanvas(surface)),
      m_title(new ElidedLabel("heading")),
      m_facts(new ElidedLabel("quiet")),
      m_nonFinite(makeButton({}, "nonFinite", "Go to the next NaN or infinity (X)")),
      m_colourBar(new ColourBar) {
    setObjectName(qtText(nameOf(subject)) + "Pane");
    m_title->setObjectName("paneTitle");
    m_facts->setObjectName("paneFacts");
    if (subject != Subject::Result) {
        m_canvas->setObjectName(qtText(nameOf(subject)) + "Canvas");
        m_canvas->setAccessibleName("The " + qtText(nameOf(subject)) + " on the device");
    }
    m_nonFinite->setProperty("role", "outlined");
    m_nonFinite->setStyleSheet("padding: 0 4px;");
    m_nonFinite->hide();
    QSizePolicy policy = m_colourBar->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    m_colourBar->setSizePolicy(policy);

    auto* header = new QHBoxLayout;
    header->setSpacing(8);
    header->addStrut(24); // so that the picture stays put when the button comes
    header->addWidget(m_title);
    header->addWidget(m_facts, 1);
    header->addWidget(m_nonFinite);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(1);
    layout->addLayout(header);
    layout->addWidget(m_canvas, 1);
    layout->addWidget(m_colourBar);
    setSizePolicy(QSizePolicy::Ignored,
                  QSizePolicy::Preferred); // panes are equal, whatever their titles
    setMinimumWidth(m_canvas->minimumWidth());
    connect(m_nonFinite, &QToolButton::clicked, this, &LivePane::nonFiniteWanted);
}

void LivePane::refresh(const QString& title, bool marked) {
    const LiveFrame& frame = m_canvas->frame();
    const bool painted = frame.viewport.width > 0 && frame.obstacle.empty();
    m_title->setText((marked ? "● " : "") + title + " ");
    m_facts->setText(painted ? factsOf(frame) : QString());
    m_nonFinite->setText(qtText(grouped(frame.flaws.count)) + " NaN or ∞ ›");
    m_nonFinite->setVisible(frame.subject != Subject::Difference && frame.flaws.count > 0);
    m_colourBar->setVisible(painted);
    m_colourBar->setScale(
        frame.viewport.scale(), frame.viewport.map,
        isComplex(frame.type) ? qtText(nameOf(frame.viewport.part))
        : frame.viewport.inColour
            ? (frame.subject == Subject::Difference ? "any channel" : "each channel")
            : QString());
}

} // namespace strideview

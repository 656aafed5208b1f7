#include "app/steps/caption_card.h"

#include "app/look/widgets.h"
#include "app/steps/playhead.h"

#include <QStyle>

namespace strideview {

CaptionCard::CaptionCard(Playhead& playhead, QWidget* parent)
    : QFrame(parent),
      m_call(new ElidedLabel("call")),
      m_result(makeLabel({}, "quiet")),
      m_caption(makeLabel({}, "caption")) {
    setProperty("role", "card");
    setFixedHeight(72); // the picture above must not jump when a caption takes two lines
    m_caption->setWordWrap(true);
    for (const auto& [label, name] : {std::pair(m_call, "call"), std::pair(m_result, "result"),
                                      std::pair(m_caption, "caption")}) {
        label->setParent(this);
        label->setObjectName(name);
    }
    connect(&playhead, &Playhead::moved, this, [this, &playhead] {
        const auto& plan = playhead.plan();
        const auto [step, row] = playhead.position();
        tell(plan ? narrate(plan->trace(), playhead.step(), row, step) : Narration());
    });
}

void CaptionCard::tell(const Narration& narration) {
    m_call->setText(qtText(narration.call));
    m_result->setText(qtText(narration.result));
    m_caption->setText(qtText(narration.caption));
    placeLabels();
}

void CaptionCard::resizeEvent(QResizeEvent* /*event*/) {
    const bool large = width() >= 1450; // the type grows with the picture's
    for (QLabel* label : {m_call, m_caption}) {
        if (label->property("large").toBool() != large) {
            label->setProperty("large", large);
            style()->polish(label);
        }
    }
    placeLabels();
}

void CaptionCard::placeLabels() {
    constexpr int side = 14;
    constexpr int topLine = 26;
    const QRect inner = rect().adjusted(side, 4, -side, -4);
    const int resultWidth = m_result->sizeHint().width();
    m_call->setGeometry(inner.left(), inner.top(), inner.width() - resultWidth - side, topLine);
    m_result->setGeometry(inner.right() + 1 - resultWidth, inner.top(), resultWidth, topLine);
    m_caption->setGeometry(inner.adjusted(0, topLine, 0, 0));
}

} // namespace strideview

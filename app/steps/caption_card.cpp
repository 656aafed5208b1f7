#include "app/steps/caption_card.h"

#include "app/look/widgets.h"
#include "app/steps/playhead.h"

#include <QStyle>
#include <array>

namespace strideview {
namespace {

/// In a card of this width the type is larger, as the picture's is.
constexpr int largeFrom = 1450;

} // namespace

CaptionCard::CaptionCard(Playhead& playhead, QWidget* parent)
    : QFrame(parent),
      m_call(new ElidedLabel("call")),
      m_result(makeLabel({}, "quiet")),
      m_caption(makeLabel()) {
    setProperty("role", "card");
    setFixedHeight(72);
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
    if (const bool large = width() >= largeFrom; m_call->property("large").toBool() != large) {
        m_call->setProperty("large", large);
        style()->polish(m_call);
    }
    placeLabels();
}

void CaptionCard::placeLabels() {
    constexpr int side = 14;
    constexpr int edge = 4;
    constexpr int topLine = 26;
    const bool large = width() >= largeFrom;
    const int captionWidth = width() - 2 * side;
    // The picture above should not jump from step to step, so a long caption is first set in
    // smaller type. Only if that is not enough does the card grow.
    const int usualHeight = large ? 48 : 38;
    int needed = 0;
    QFont type = font();
    for (const int pixels : large ? std::array{19, 17, 15} : std::array{15, 14, 13}) {
        type.setPixelSize(pixels);
        needed = QFontMetrics(type)
                     .boundingRect(0, 0, captionWidth, 0, Qt::TextWordWrap, m_caption->text())
                     .height();
        if (needed <= usualHeight) {
            break;
        }
    }
    m_caption->setFont(type);
    const int captionHeight = std::clamp(needed, usualHeight, 4 * usualHeight);
    m_caption->setAlignment(Qt::AlignLeft |
                            (needed > captionHeight ? Qt::AlignTop : Qt::AlignVCenter));
    const int resultWidth = m_result->sizeHint().width();
    m_call->setGeometry(side, edge, captionWidth - resultWidth - side, topLine);
    m_result->setGeometry(side + captionWidth - resultWidth, edge, resultWidth, topLine);
    m_caption->setGeometry(side, edge + topLine, captionWidth, captionHeight);
    setFixedHeight(2 * edge + topLine + captionHeight);
}

} // namespace strideview

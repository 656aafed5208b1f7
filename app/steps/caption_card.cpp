#include "app/steps/caption_card.h"

#include "app/look/widgets.h"
#include "app/steps/playhead.h"
#include "core/trace/narration.h"

#include <QBoxLayout>

namespace strideview {

CaptionCard::CaptionCard(Playhead& playhead, QWidget* parent) : QFrame(parent) {
    setProperty("role", "card");
    setFixedHeight(72); // the picture above must not jump when a caption takes two lines
    auto* call = new ElidedLabel("call");
    call->setObjectName("call");
    auto* result = makeLabel({}, "quiet");
    result->setObjectName("result");
    auto* caption = makeLabel({}, "caption");
    caption->setObjectName("caption");
    caption->setWordWrap(true);
    caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    auto* top = new QHBoxLayout;
    top->addWidget(call, 1);
    top->addWidget(result);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 8, 14, 4);
    layout->setSpacing(2);
    layout->addLayout(top);
    layout->addWidget(caption, 1);

    connect(&playhead, &Playhead::moved, this, [=, &playhead] {
        Narration narration;
        if (playhead.plan()) {
            const Trace& trace = playhead.plan()->trace();
            narration =
                narrate(trace, trace.step(playhead.position().step), playhead.position().row);
        }
        call->setText(qtText(narration.call));
        result->setText(qtText(narration.result));
        caption->setText(qtText(narration.caption));
    });
}

} // namespace strideview

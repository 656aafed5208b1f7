#include "app/steps/transport_bar.h"

#include "app/look/glyph_button.h"
#include "app/look/widgets.h"
#include "app/steps/playhead.h"
#include "app/steps/scrubber.h"
#include "core/base/text.h"

#include <QBoxLayout>

namespace strideview {
namespace {

QString stepText(std::size_t step, std::size_t count) {
    return qtText("Step " + grouped(step) + " of " + grouped(count));
}

} // namespace

TransportBar::TransportBar(Playhead& playhead, QWidget* parent) : QFrame(parent) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(2);
    const auto addButton = [&](Glyph glyph, const char* name, const char* description) {
        auto* button = named(new GlyphButton(glyph), name, description);
        layout->addWidget(button);
        return button;
    };
    connect(addButton(Glyph::First, "first", "First step (Home)"), &QToolButton::clicked, &playhead,
            &Playhead::first);
    connect(addButton(Glyph::Previous, "previous", "Step back (Left)"), &QToolButton::clicked,
            &playhead, &Playhead::previous);
    GlyphButton* play = addButton(Glyph::Play, "play", "Play or pause (Space)");
    connect(addButton(Glyph::Next, "next", "Step forward (Right)"), &QToolButton::clicked,
            &playhead, &Playhead::next);
    connect(addButton(Glyph::Last, "last", "Last step (End)"), &QToolButton::clicked, &playhead,
            &Playhead::last);
    connect(play, &QToolButton::clicked, this,
            [&playhead] { playhead.setPlaying(!playhead.playing()); });
    connect(&playhead, &Playhead::playingChanged, this,
            [play](bool playing) { play->setGlyph(playing ? Glyph::Pause : Glyph::Play); });

    auto* scrubber = named(new Scrubber(playhead), "scrubber", "Scrub through the steps");
    auto* counter = makeLabel();
    counter->setObjectName("stepCounter");
    counter->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* speed = named(new QComboBox, "speed", "Speed of the animation");
    for (const double factor : {0.25, 0.5, 1.0, 2.0, 4.0}) {
        speed->addItem(QString("%1×").arg(factor), factor);
    }
    speed->setCurrentIndex(speed->findData(1.0));
    layout->addSpacing(12);
    layout->addWidget(scrubber, 1);
    layout->addWidget(counter);
    layout->addSpacing(12);
    layout->addWidget(speed);

    connect(speed, &QComboBox::currentIndexChanged, this,
            [speed, &playhead] { playhead.setSpeed(speed->currentData().toDouble()); });
    connect(scrubber, &QSlider::valueChanged, this,
            [&playhead](int step) { playhead.seek({static_cast<std::size_t>(step)}); });
    connect(&playhead, &Playhead::moved, this, [this, scrubber, counter, &playhead] {
        setEnabled(playhead.plan() != nullptr);
        const std::size_t count = playhead.plan() ? playhead.plan()->trace().stepCount() : 0;
        const QSignalBlocker quiet(scrubber);
        scrubber->setRange(0, std::max(static_cast<int>(count) - 1, 0));
        scrubber->setValue(static_cast<int>(playhead.position().step));
        // A label of a fixed size changes its text without a new layout of the window.
        counter->setFixedSize(counter->fontMetrics().size(0, stepText(count, count)) +
                              QSize(16, 4));
        counter->setText(count > 0 ? stepText(playhead.position().step + 1, count) : QString());
    });
}

} // namespace strideview

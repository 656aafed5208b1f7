#include "app/inside/block_transport.h"

#include "app/inside/block_walk.h"
#include "app/look/glyph_button.h"
#include "app/look/widgets.h"
#include "app/steps/scene/cell_painter.h"
#include "core/base/text.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QPainter>
#include <QSlider>
#include <QStyle>

namespace strideview {
namespace {

class BlockScrubber : public QSlider {
public:
    explicit BlockScrubber(const BlockWalk& walk) : QSlider(Qt::Horizontal), m_walk(walk) {
        setMinimumHeight(30);
    }

protected:
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (event->buttons().testFlag(Qt::LeftButton)) {
            setValue(QStyle::sliderValueFromPosition(0, maximum(), event->pos().x() - knob / 2,
                                                     width() - knob));
        }
    }

    void paintEvent(QPaintEvent* event) override {
        if (m_walk.viewer()) {
            QPainter painter(this);
            paintBarriers(painter);
            for (const FindingAccess& access : m_walk.focus().faults) {
                paintSeverityIcon(painter, QPoint(xOf(access.step), 5), Severity::Error,
                                  Theme::current());
            }
        }
        QSlider::paintEvent(event);
    }

private:
    static constexpr int knob = 16;

    [[nodiscard]] int xOf(std::size_t step) const {
        return knob / 2 + QStyle::sliderPositionFromValue(0, maximum(), static_cast<int>(step),
                                                          width() - knob);
    }

    void paintBarriers(QPainter& painter) const {
        int free = 0;
        for (const std::size_t step : m_walk.viewer()->barriers()) {
            if (const int x = xOf(step); x >= free) {
                painter.fillRect(x, height() / 2 - 9, 1, 18, Theme::current().quietText);
                free = x + 3;
            }
        }
    }

    const BlockWalk& m_walk;
};

} // namespace

BlockTransport::BlockTransport(BlockWalk& walk, QWidget* parent) : QFrame(parent) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(2);
    const auto addButton = [&](Glyph glyph, const char* name, const char* description,
                               auto action) {
        auto* button = named(new GlyphButton(glyph), name, description);
        layout->addWidget(button);
        connect(button, &QToolButton::clicked, &walk, action);
        return button;
    };
    addButton(Glyph::First, "previousBarrier", "Back to the barrier before (PageUp)",
              [&walk] { walk.stepBarrier(-1); });
    addButton(Glyph::Previous, "previousLine", "Back one line (Left)",
              [&walk] { walk.stepLine(-1); });
    GlyphButton* play = addButton(Glyph::Play, "playBlock", "Play or pause the block (Space)",
                                  [&walk] { walk.setPlaying(!walk.playing()); });
    addButton(Glyph::Next, "nextLine", "Forward one line (Right)", [&walk] { walk.stepLine(1); });
    addButton(Glyph::Last, "nextBarrier", "On to the next barrier (PageDown)",
              [&walk] { walk.stepBarrier(1); });
    connect(&walk, &BlockWalk::playingChanged, this,
            [play](bool playing) { play->setGlyph(playing ? Glyph::Pause : Glyph::Play); });

    auto* scrubber = named(new BlockScrubber(walk), "blockScrubber",
                           "Scrub through the block; each tick is a barrier");
    QLabel* counter = makeLabel();
    counter->setObjectName("barrierCounter");
    counter->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    layout->addSpacing(12);
    layout->addWidget(scrubber, 1);
    layout->addWidget(counter);

    connect(scrubber, &QSlider::valueChanged, this,
            [&walk](int step) { walk.seek(static_cast<std::size_t>(step)); });
    connect(&walk, &BlockWalk::changed, this, [scrubber, counter, &walk] {
        if (!walk.viewer()) {
            return;
        }
        const QSignalBlocker quiet(scrubber);
        scrubber->setRange(0, static_cast<int>(walk.stepCount()) - 1);
        scrubber->setValue(static_cast<int>(walk.step()));
        scrubber->update();
        // A label of a fixed size changes its text without a new layout of the window.
        const std::size_t barriers = walk.viewer()->barriers().size();
        const QString longest =
            QString(barriers > 0 ? "Before barrier %1 of %1" : "%1 of %1 lines")
                .arg(qtText(grouped(barriers > 0 ? barriers : walk.stepCount())));
        counter->setFixedSize(counter->fontMetrics().size(0, longest) + QSize(10, 4));
        counter->setText(walk.viewer()->progressText());
    });
}

} // namespace strideview

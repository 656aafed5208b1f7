#include "app/steps/scrubber.h"

#include "app/steps/playhead.h"
#include "app/steps/scene/cell_painter.h"

#include <QMouseEvent>
#include <QPainter>
#include <QStyle>

namespace strideview {
namespace {

constexpr int handle = 16;
constexpr int markRadius = 5;

} // namespace

Scrubber::Scrubber(Playhead& playhead) : QSlider(Qt::Horizontal), m_playhead(playhead) {
    connect(&playhead, &Playhead::planChanged, this, [this] {
        const bool marked = m_playhead.plan() && !m_playhead.plan()->trace().findings().empty();
        setMinimumHeight(marked ? handle + 4 * markRadius : 0);
        update();
    });
}

int Scrubber::xOf(std::size_t step) const {
    return handle / 2 + QStyle::sliderPositionFromValue(minimum(), maximum(),
                                                        static_cast<int>(step), width() - handle);
}

void Scrubber::mousePressEvent(QMouseEvent* event) {
    // In a long trace a pixel is many steps, and a mark could not be hit otherwise.
    if (m_playhead.plan() && event->pos().y() <= 2 * markRadius + 2) {
        const std::vector<StepFinding>& findings = m_playhead.plan()->trace().findings();
        const auto hit = std::ranges::find_if(findings, [&](const StepFinding& found) {
            return std::abs(xOf(found.step) - event->pos().x()) <= markRadius;
        });
        if (hit != findings.end()) {
            m_playhead.showFinding(static_cast<std::size_t>(hit - findings.begin()));
            return;
        }
    }
    mouseMoveEvent(event);
}

void Scrubber::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) {
        setValue(QStyle::sliderValueFromPosition(minimum(), maximum(),
                                                 event->pos().x() - handle / 2, width() - handle));
    }
}

void Scrubber::paintEvent(QPaintEvent* event) {
    QSlider::paintEvent(event);
    if (!m_playhead.plan()) {
        return;
    }
    QPainter painter(this);
    std::optional<int> last;
    for (const auto& [step, finding] : m_playhead.plan()->trace().findings()) {
        if (const int x = xOf(step); !last || x - *last > 2 * markRadius) {
            paintSeverityIcon(painter, QPoint(x, markRadius), finding.severity, Theme::current());
            last = x;
        }
    }
}

} // namespace strideview

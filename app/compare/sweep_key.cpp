#include "app/compare/sweep_key.h"

#include "app/charts/marker.h"

#include <QMouseEvent>
#include <QPainter>

namespace strideview {
namespace {

constexpr double sampleLength = 32;
constexpr double sampleGap = 5;

} // namespace

SweepKey::SweepKey(QWidget* parent) : QWidget(parent) {
    setObjectName("sweepKey");
    setToolTip("Point at a layout to pick its lines out");
    setMouseTracking(true);
    setScale(1);
}

void SweepKey::setLines(std::vector<PlotLine> lines) {
    m_lines = std::move(lines);
    QStringList names;
    for (const PlotLine& line : m_lines) {
        names << line.name;
    }
    setAccessibleName("Key to the lines: " + names.join(", "));
    update();
}

void SweepKey::setScale(double scale) {
    m_scale = scale;
    setFixedHeight(qRound(18 * scale));
    update();
}

QFont SweepKey::nameFont() const {
    return sansFont(static_cast<int>(12 * m_scale));
}

std::vector<QRectF> SweepKey::entries() const {
    std::vector<QRectF> places;
    double used = 0;
    for (const PlotLine& line : m_lines) {
        const double wide = (sampleLength + sampleGap) * m_scale +
                            QFontMetricsF(nameFont()).horizontalAdvance(line.name);
        places.emplace_back(used, 0, wide, height());
        used += wide;
    }
    const auto count = static_cast<double>(places.size());
    const double between = std::min((width() - used) / (count + 1), 30 * m_scale);
    double shift = (width() - used - between * (count - 1)) / 2;
    for (QRectF& place : places) {
        place.translate(shift, 0);
        shift += between;
    }
    return places;
}

void SweepKey::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(nameFont());
    const std::vector<QRectF> places = entries();
    for (std::size_t index = 0; index < places.size(); ++index) {
        const QRectF& place = places[index];
        const QLineF sample(place.left(), place.center().y(), place.left() + sampleLength * m_scale,
                            place.center().y());
        painter.setPen(linePen(m_lines[index].style, 1.4 * m_scale));
        painter.drawLine(sample);
        paintMarker(painter, m_lines[index].style, sample.center(), 4 * m_scale);
        painter.setPen(Theme::current().text);
        painter.drawText(place, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                         m_lines[index].name);
    }
}

void SweepKey::mouseMoveEvent(QMouseEvent* event) {
    const std::vector<QRectF> places = entries();
    const auto under = std::ranges::find_if(
        places, [event](const QRectF& place) { return place.contains(event->position()); });
    emit pointed(under == places.end() ? QString() : m_lines[under - places.begin()].name);
}

void SweepKey::leaveEvent(QEvent* /*event*/) {
    emit pointed({});
}

} // namespace strideview

#include "app/charts/marker.h"

#include "app/style/theme.h"

#include <QPainter>
#include <array>

namespace strideview {
namespace {

struct LineStyle {
    QColor Theme::* colour;
    /// In widths of the pen; empty for a solid line.
    QList<qreal> dashes;
    /// Pairs of points, for a radius of 1; empty for a circle.
    QList<QPointF> strokes;
};

QList<QPointF> closed(const QList<QPointF>& corners) {
    QList<QPointF> strokes;
    for (qsizetype corner = 0; corner < corners.size(); ++corner) {
        strokes << corners[corner] << corners[(corner + 1) % corners.size()];
    }
    return strokes;
}

const LineStyle& styleOf(std::size_t style) {
    static const std::array<LineStyle, markerCount> styles{{
        {&Theme::accent, {}, {}},
        {&Theme::moved, {5, 2}, closed({{-0.9, -0.9}, {0.9, -0.9}, {0.9, 0.9}, {-0.9, 0.9}})},
        {&Theme::pointer, {}, closed({{0, -1.2}, {1.1, 0.8}, {-1.1, 0.8}})},
        {&Theme::pointer, {1, 1.5}, closed({{0, 1.2}, {1.1, -0.8}, {-1.1, -0.8}})},
        {&Theme::success, {5, 1.5, 1, 1.5}, closed({{0, -1.2}, {1.2, 0}, {0, 1.2}, {-1.2, 0}})},
        {&Theme::number, {2, 2}, {{-1.2, 0}, {1.2, 0}, {0, -1.2}, {0, 1.2}}},
        {&Theme::text, {8, 2}, {{-1, -1}, {1, 1}, {-1, 1}, {1, -1}}},
        {&Theme::quietText, {}, closed({{-1, -1}, {1, 1}, {1, -1}, {-1, 1}})},
    }};
    return styles.at(style);
}

} // namespace

QPen linePen(std::size_t style, double width) {
    QPen pen(Theme::current().*styleOf(style).colour, width, Qt::SolidLine, Qt::FlatCap);
    if (!styleOf(style).dashes.isEmpty()) {
        pen.setDashPattern(styleOf(style).dashes);
    }
    return pen;
}

void paintMarker(QPainter& painter, std::size_t style, QPointF centre, double radius) {
    painter.setPen(QPen(linePen(style, 1).color(), radius * 0.4, Qt::SolidLine, Qt::RoundCap));
    painter.setBrush(Qt::NoBrush);
    QList<QPointF> strokes = styleOf(style).strokes;
    if (strokes.isEmpty()) {
        painter.drawEllipse(centre, radius, radius);
    }
    for (QPointF& point : strokes) {
        point = centre + point * radius;
    }
    painter.drawLines(strokes);
}

} // namespace strideview

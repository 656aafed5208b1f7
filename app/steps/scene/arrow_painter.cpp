#include "app/steps/scene/arrow_painter.h"

#include "app/steps/scene/geometry.h"

#include <QPainter>
#include <QPainterPath>

namespace strideview {
namespace {

QPainterPath& bendTo(QPainterPath& path, QPointF end) {
    const QPointF start = path.currentPosition();
    const double middle = (start.x() + end.x()) / 2;
    path.cubicTo({middle, start.y()}, {middle, end.y()}, end);
    return path;
}

} // namespace

void paintArrow(QPainter& painter, const SceneArrow& arrow, const Theme& theme) {
    const bool across = arrow.look == ArrowLook::AcrossSides;
    const bool dangling = arrow.look == ArrowLook::Dangling;
    const QColor colour = dangling ? theme.danger : theme.pointer;
    const bool upright = !arrow.lane && arrow.tip.x() == arrow.exit.x();
    const QPointF forward =
        upright ? QPointF(0, arrow.tip.y() > arrow.exit.y() ? 1 : -1)
                : QPointF(arrow.tip.x() > arrow.lane.value_or(arrow.exit.x()) ? 1 : -1, 0);
    const QPointF sideways = forward.transposed() * 4;
    const QPointF neck = arrow.tip - forward * 9;
    const Qt::PenStyle broken = across ? Qt::DashLine : Qt::DotLine;
    painter.setOpacity(arrow.opacity);
    painter.setPen(QPen(colour, 1.4, across || dangling ? broken : Qt::SolidLine, Qt::FlatCap));
    if (const auto& lane = arrow.lane) {
        painter.drawPolyline(
            QPolygonF({arrow.start, {*lane, arrow.start.y()}, {*lane, neck.y()}, neck}));
    } else if (upright || qFuzzyIsNull(neck.y() - arrow.start.y())) {
        painter.drawLine(arrow.start, neck); // A line is drawn much faster than a path.
    } else {
        QPainterPath path(arrow.start);
        path.lineTo(arrow.exit);
        painter.strokePath(bendTo(path, neck), painter.pen());
    }
    painter.setPen(across ? QPen(colour, 1.2, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin)
                          : QPen(Qt::NoPen));
    painter.setBrush(across ? theme.window : colour);
    painter.drawEllipse(arrow.start, 3, 3);
    if (dangling) {
        const QPointF centre = neck + forward * 2;
        painter.setPen(QPen(colour, 1.8));
        painter.drawLine(centre + QPointF(-4, -4), centre + QPointF(4, 4));
        painter.drawLine(centre + QPointF(-4, 4), centre + QPointF(4, -4));
    } else {
        painter.drawPolygon(QPolygonF({arrow.tip - forward, neck + sideways, neck - sideways}));
    }
}

void paintRibbon(QPainter& painter, const SceneRibbon& ribbon, double divide, const Theme& theme) {
    const bool rightwards = ribbon.from.center().x() < ribbon.to.center().x();
    const QRectF& left = rightwards ? ribbon.from : ribbon.to;
    const QRectF& right = rightwards ? ribbon.to : ribbon.from;
    QPainterPath path(left.topRight());
    bendTo(path, right.topLeft()).lineTo(right.bottomLeft());
    bendTo(path, left.bottomRight()).closeSubpath();
    // A ribbon of many rows is fainter, because it covers so much of the picture.
    painter.setOpacity(left.height() > 2 * metrics::cellHeight ? 0.14 : 0.26);
    painter.fillPath(path, theme.moved);

    // A chevron between the panels tells the direction in a still picture.
    const double along = (divide - left.right()) / (right.left() - left.right());
    if (along > 0 && along < 1) {
        const double eased = along * along * (3 - 2 * along);
        const QPointF centre(divide, left.center().y() * (1 - eased) + right.center().y() * eased);
        const double forward = rightwards ? 4 : -4;
        painter.setOpacity(1);
        painter.setPen(QPen(theme.moved, 2.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        for (const double shift : {-4.0, 4.0}) {
            painter.drawPolyline(QPolygonF({centre + QPointF(shift - forward, -6),
                                            centre + QPointF(shift + forward, 0),
                                            centre + QPointF(shift - forward, 6)}));
        }
    }
}

} // namespace strideview

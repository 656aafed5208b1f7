#include "app/program/sign.h"

#include "app/style/theme.h"

#include <QPainter>

namespace strideview {
namespace {

/// Draws round the origin, with a pen and no brush.
template <class Draw>
void paintAt(QPainter& painter, QPointF centre, const QColor& colour, double penWidth,
             const Draw& draw) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(centre);
    painter.setPen(QPen(colour, penWidth, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(Qt::NoBrush);
    draw();
    painter.restore();
}

} // namespace

QColor colourOf(Sign sign) {
    const Theme& theme = Theme::current();
    switch (sign) {
    case Sign::Error:
        return theme.danger;
    case Sign::Gap:
        return theme.pointer;
    case Sign::Warning:
        return theme.moved;
    case Sign::Clean: // It is not green, because a run that breaks no rule may still be wrong.
    case Sign::Note:
        break;
    }
    return theme.quietText;
}

void paintSign(QPainter& painter, Sign sign, QPointF centre) {
    const bool bold = sign == Sign::Error || sign == Sign::Clean;
    paintAt(painter, centre, colourOf(sign), bold ? 2.6 : 1.4, [&] {
        switch (sign) {
        case Sign::Error:
            painter.drawLines({QLineF(-3.5, -3.5, 3.5, 3.5), QLineF(-3.5, 3.5, 3.5, -3.5)});
            break;
        case Sign::Gap:
            painter.drawPolygon(QPolygonF({{0, -5}, {5, 0}, {0, 5}, {-5, 0}}));
            break;
        case Sign::Warning:
            painter.setBrush(colourOf(sign));
            painter.drawPolygon(QPolygonF({{0, -4.5}, {4.8, 4}, {-4.8, 4}}));
            break;
        case Sign::Note:
            painter.drawEllipse(QPointF(), 5.5, 5.5);
            painter.drawLines({QLineF(0, -2.6, 0, -2.4), QLineF(0, 0, 0, 2.8)});
            break;
        case Sign::Clean:
            painter.drawPolyline(QPolygonF({{-4.5, 0.5}, {-1.5, 3.5}, {4.5, -3.5}}));
            break;
        }
    });
}

void paintRelatedSign(QPainter& painter, Sign sign, QPointF centre) {
    paintAt(painter, centre, colourOf(sign), 1.4,
            [&] { painter.drawEllipse(QPointF(), 2.6, 2.6); });
}

void paintStepPointer(QPainter& painter, QPointF centre) {
    paintAt(painter, centre, Theme::current().accent, 1, [&] {
        painter.setBrush(Theme::current().accent);
        painter.drawPolygon(QPolygonF({{-2.5, -4}, {3, 0}, {-2.5, 4}}));
    });
}

} // namespace strideview

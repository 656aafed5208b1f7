#include "app/steps/scene/marks.h"

#include "app/steps/scene/geometry.h"
#include "app/steps/scene/scene_fonts.h"

#include <QPainter>
#include <QPainterPath>

namespace strideview {
namespace {

struct CellColours {
    QColor fill;
    QColor border;
    QColor text;
};

CellColours coloursOf(const SceneCell& cell, const Theme& theme) {
    switch (cell.look) {
    case CellLook::Value:
        return {theme.valueColour(cell.tone), theme.cellBorder, theme.text};
    case CellLook::Slice:
        return {theme.valueColour(0.15), theme.cellBorder, theme.text};
    case CellLook::NotFinite:
    case CellLook::DanglingPointer:
    case CellLook::CutPointer:
        return {theme.dangerTint, theme.cellBorder, theme.danger};
    case CellLook::Pointer:
    case CellLook::NullPointer:
        return {theme.pointerTint, theme.cellBorder, theme.pointer};
    case CellLook::NotRecorded:
        return {theme.border, theme.cellBorder, theme.quietText};
    case CellLook::Fold:
        return {theme.bar, theme.cellBorder, theme.quietText};
    case CellLook::NeverWritten:
        break;
    }
    return {theme.window, theme.cellBorder, theme.quietText};
}

/// Shrinks text that is a little too wide, and leaves out what would be unreadable.
void paintCellText(QPainter& painter, const SceneCell& cell, const QColor& colour) {
    QFont font = fontOf(cell.look);
    double width = textWidth(cell.text, font);
    const double squeeze = (cell.rect.width() - 2) / width;
    if (cell.text.isEmpty() || squeeze < 0.55) {
        return;
    }
    if (squeeze < 1) {
        font.setPixelSize(static_cast<int>(font.pixelSize() * squeeze));
        width = textWidth(cell.text, font);
    }
    const QPointF centre = cell.rect.center();
    painter.setPen(colour);
    paintLine(painter, centre - QPointF(width / 2, 0), cell.text, font);
    if (cell.look == CellLook::DanglingPointer) {
        painter.drawLine(centre - QPointF(width / 2, 0), centre + QPointF(width / 2, 0));
    }
}

QPainterPath& bendTo(QPainterPath& path, QPointF end) {
    const QPointF start = path.currentPosition();
    const double middle = (start.x() + end.x()) / 2;
    path.cubicTo({middle, start.y()}, {middle, end.y()}, end);
    return path;
}

} // namespace

void paintLine(QPainter& painter, QPointF leftMiddle, const QString& text, const QFont& font) {
    // Drawing into a rectangle would lay the text out as a paragraph, at twice the cost.
    constexpr double halfDigitHeight = 0.36;
    painter.setFont(font);
    painter.drawText(leftMiddle + QPointF(1, font.pixelSize() * halfDigitHeight), text);
}

void paintCell(QPainter& painter, const SceneCell& cell, const Theme& theme) {
    const CellColours colours = coloursOf(cell, theme);
    painter.setOpacity(1);
    painter.setRenderHint(QPainter::Antialiasing, false); // sharp edges at any zoom
    painter.setPen(QPen(theme.faded(colours.border, cell.opacity), 0));
    painter.setBrush(Qt::NoBrush);
    painter.fillRect(cell.rect, theme.faded(colours.fill, cell.opacity));
    painter.drawRect(cell.rect);
    painter.setRenderHint(QPainter::Antialiasing);
    if (cell.written) {
        const double side = std::min(8.0, cell.rect.width());
        const QPointF corner = cell.rect.topRight();
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.moved);
        painter.drawPolygon(
            QPolygonF({corner, corner - QPointF(side, 0), corner + QPointF(0, side)}));
    }
    paintCellText(painter, cell, theme.faded(colours.text, cell.opacity));
}

void paintFlyingCell(QPainter& painter, const SceneCell& cell, const Theme& theme) {
    painter.setOpacity(1);
    painter.setPen(QPen(theme.moved, 1.5));
    painter.setBrush(theme.movedTint);
    painter.drawRect(cell.rect);
    paintCellText(painter, cell, theme.text);
}

void paintArrow(QPainter& painter, const SceneArrow& arrow, const Theme& theme) {
    const bool across = arrow.look == ArrowLook::AcrossSides;
    const bool dangling = arrow.look == ArrowLook::Dangling;
    const QColor colour = dangling ? theme.danger : theme.pointer;
    const double forward = arrow.tip.x() > arrow.exit.x() ? 1 : -1;
    const QPointF neck = arrow.tip - QPointF(9 * forward, 0);
    const Qt::PenStyle broken = across ? Qt::DashLine : Qt::DotLine;
    painter.setOpacity(arrow.opacity);
    painter.setPen(QPen(colour, 1.4, across || dangling ? broken : Qt::SolidLine, Qt::FlatCap));
    if (qFuzzyIsNull(neck.y() - arrow.start.y())) {
        painter.drawLine(arrow.start, neck); // far quicker than a path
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
        const QPointF centre = neck + QPointF(2 * forward, 0);
        painter.setPen(QPen(colour, 1.8));
        painter.drawLine(centre + QPointF(-4, -4), centre + QPointF(4, 4));
        painter.drawLine(centre + QPointF(-4, 4), centre + QPointF(4, -4));
    } else {
        painter.drawPolygon(QPolygonF(
            {arrow.tip - QPointF(forward, 0), neck + QPointF(0, 4), neck - QPointF(0, 4)}));
    }
}

void paintPadding(QPainter& painter, const ScenePadding& padding, const Theme& theme) {
    const QRectF& rect = padding.rect;
    painter.setOpacity(padding.opacity * 0.55);
    painter.setPen(QPen(theme.cellBorder, 1.2));
    // Each line rises to the right, and is cut to the rectangle by hand: clipping is slow.
    constexpr double spacing = 9;
    const int lines = static_cast<int>((rect.width() + rect.height()) / spacing);
    for (int line = 1; line <= lines; ++line) {
        const double reach = line * spacing;
        const double down = std::min(reach, rect.height());
        const double across = std::min(reach, rect.width());
        painter.drawLine(rect.topLeft() + QPointF(reach - down, down),
                         rect.topLeft() + QPointF(across, reach - across));
    }
    painter.setOpacity(padding.opacity);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(theme.cellBorder, 0));
    painter.setBrush(Qt::NoBrush);
    const double rowHeight = rect.height() / padding.rows;
    for (int row = 0; row < padding.rows; ++row) {
        painter.drawRect(
            QRectF(rect.left(), rect.top() + row * rowHeight, rect.width(), rowHeight));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    if (!padding.shortened) {
        return;
    }
    QPolygonF edge;
    for (int half = 0; half <= 2 * padding.rows; ++half) {
        edge << QPointF(rect.left() + rect.width() * 0.68 + (half % 2 == 0 ? -2 : 2),
                        rect.top() + half * rowHeight / 2);
    }
    edge.front().ry() -= 1.5;
    edge.back().ry() += 1.5;
    const QPolygonF otherEdge = edge.translated(9, 0);
    QPolygonF gap = edge;
    std::reverse_copy(otherEdge.begin(), otherEdge.end(), std::back_inserter(gap));
    painter.setOpacity(1);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.devicePanel);
    painter.drawPolygon(gap);
    painter.setOpacity(padding.opacity);
    painter.setPen(QPen(theme.cellBorder, 1));
    painter.drawPolyline(edge);
    painter.drawPolyline(otherEdge);
}

void paintRibbon(QPainter& painter, const SceneRibbon& ribbon, double divide, const Theme& theme) {
    const bool rightwards = ribbon.from.center().x() < ribbon.to.center().x();
    const QRectF& left = rightwards ? ribbon.from : ribbon.to;
    const QRectF& right = rightwards ? ribbon.to : ribbon.from;
    QPainterPath path(left.topRight());
    bendTo(path, right.topLeft()).lineTo(right.bottomLeft());
    bendTo(path, left.bottomRight()).closeSubpath();
    painter.setOpacity(left.height() > 2 * metrics::cellHeight ? 0.14
                                                               : 0.26); // a wide one is fainter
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

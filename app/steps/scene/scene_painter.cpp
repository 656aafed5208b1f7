#include "app/steps/scene/scene_painter.h"

#include "app/steps/scene/arrow_painter.h"
#include "app/steps/scene/cell_painter.h"
#include "app/steps/scene/geometry.h"
#include "app/steps/scene/scene_fonts.h"

#include <QPaintEngine>
#include <QPainter>

namespace strideview {
namespace {

const QColor& colourOf(TextLook look, const Theme& theme) {
    switch (look) {
    case TextLook::Heading:
        return theme.accent;
    case TextLook::Title:
    case TextLook::Formula:
        return theme.text;
    case TextLook::Alarm:
        return theme.danger;
    case TextLook::Target:
        return theme.pointer;
    default:
        return theme.quietText;
    }
}

void paintText(QPainter& painter, const SceneText& text, const Theme& theme) {
    painter.setOpacity(1);
    painter.setPen(theme.faded(colourOf(text.look, theme), text.opacity));
    // Most texts are set from the left, and need not be measured at each repaint.
    const double left = text.alignment == Qt::AlignLeft ? text.rect.left() : inkOf(text).left();
    paintLine(painter, {left, text.rect.center().y()}, text.text, fontOf(text.look));
}

void paintOutline(QPainter& painter, const QRectF& rect, const QColor& colour) {
    painter.setOpacity(1);
    painter.setPen(QPen(colour, 2.4, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(rect);
}

/// A pen of width 0 is one pixel wide on a screen, but too fine to see on paper.
bool onPaper(const QPainter& painter) {
    return painter.paintEngine()->type() == QPaintEngine::Pdf;
}

void paintPlaceholder(QPainter& painter, const ScenePlaceholder& placeholder, const Theme& theme) {
    const auto& [rect, note] = placeholder;
    painter.setOpacity(0.7);
    painter.setPen(QPen(theme.cellBorder, onPaper(painter) ? 0.8 : 0, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(rect);
    if (textWidth(note, fontOf(TextLook::Note)) < rect.width()) {
        paintText(painter, {rect, note, TextLook::Note, Qt::AlignHCenter, 0.7}, theme);
    }
}

} // namespace

void paintPaperBorder(QPainter& painter, const QRectF& rect, double opacity, const Theme& theme) {
    if (onPaper(painter)) {
        painter.setOpacity(1);
        painter.setPen(QPen(theme.faded(theme.cellBorder, opacity), 0.8));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(rect);
    }
}

void paintPanels(QPainter& painter, const QRectF& area, double divide, const QString& deviceName,
                 const Theme& theme) {
    constexpr double halfGap = 6;
    constexpr double radius = 8;
    const auto panel = [&](double left, double right, const QColor& colour, const QString& name) {
        const QRectF rect(QPointF(std::max(left, area.left()), area.top()),
                          QPointF(std::min(right, area.right()), area.bottom()));
        if (rect.width() <= 0) {
            return;
        }
        // Antialiased filling is slow, so only the strips with the rounded corners get it.
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        for (const double top : {rect.top(), rect.bottom() - 2 * radius}) {
            painter.drawRoundedRect(QRectF(rect.left(), top, rect.width(), 2 * radius), radius,
                                    radius);
        }
        painter.fillRect(rect.adjusted(0, radius, 0, -radius).toRect(), colour);
        painter.setFont(fontOf(TextLook::Heading));
        painter.setPen(theme.quietText);
        const QRectF label(rect.left() + metrics::margin, rect.top() + 2,
                           rect.width() - 2 * metrics::margin, panelHeaderHeight - 2);
        painter.drawText(label, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(name, Qt::ElideRight,
                                                          static_cast<int>(label.width())));
    };
    // The window's colour is painted only where it shows: between the panels and at their corners.
    painter.fillRect(QRectF(divide - halfGap - 1, area.top(), 2 * halfGap + 2, area.height()) &
                         area,
                     theme.window);
    painter.fillRect(area.adjusted(0, 0, 0, radius - area.height()), theme.window);
    painter.fillRect(area.adjusted(0, area.height() - radius, 0, 0), theme.window);
    painter.setRenderHint(QPainter::Antialiasing);
    panel(area.left(), std::round(divide - halfGap), theme.hostPanel, "HOST");
    panel(std::round(divide + halfGap), area.right(), theme.devicePanel, "DEVICE · " + deviceName);
}

void paintScene(QPainter& painter, const Scene& scene, const QRectF& visible, const Theme& theme) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(theme.window, 2));
    for (const QLineF& rule : scene.rules) {
        painter.drawLine(rule);
    }
    for (const ScenePlaceholder& placeholder : scene.placeholders) {
        if (placeholder.rect.intersects(visible)) {
            paintPlaceholder(painter, placeholder, theme);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    if (scene.ribbon) {
        paintRibbon(painter, *scene.ribbon, scene.divide, theme);
    }
    for (const ScenePadding& padding : scene.paddings) {
        paintPaperBorder(painter, padding.rect, padding.opacity, theme);
        paintPadding(painter, padding, theme);
    }
    for (const SceneCell& cell : scene.cells) {
        if (cell.rect.intersects(visible)) {
            paintCell(painter, cell, theme);
            paintPaperBorder(painter, cell.rect, cell.opacity, theme);
        }
    }
    for (const auto& [rect, opacity] : scene.brackets) {
        painter.setOpacity(opacity);
        painter.setPen(QPen(theme.quietText, 1));
        painter.drawPolyline(
            QPolygonF({rect.bottomLeft(), rect.topLeft(), rect.topRight(), rect.bottomRight()}));
    }
    for (const SceneText& text : scene.texts) {
        if (text.rect.intersects(visible)) {
            paintText(painter, text, theme);
        }
    }
    for (const SceneCell& cell : scene.cells) {
        paintCellHighlights(painter, cell, theme);
    }
    for (const QRectF& outline : scene.outlines) {
        paintOutline(painter, outline, theme.moved);
    }
    for (const SceneArrow& arrow : scene.arrows) {
        paintArrow(painter, arrow, theme);
    }
    for (const SceneCell& cell : scene.cells) {
        if (cell.selected) {
            paintOutline(painter, cell.rect.adjusted(1, 1, -1, -1), theme.text);
        }
    }
    for (const SceneCell& cell : scene.flying) {
        paintFlyingCell(painter, cell, theme);
    }
    painter.restore();
}

} // namespace strideview

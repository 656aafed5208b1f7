#include "app/steps/costs/costs_drawing.h"

#include "app/steps/scene/cell_painter.h"
#include "app/steps/scene/scene_fonts.h"

#include <QPainter>

namespace strideview {
namespace {

QFont costsFont(CostsTextLook look) {
    switch (look) {
    case CostsTextLook::Heading:
        return sansFont(12, true);
    case CostsTextLook::Code:
        return monoFont(13);
    case CostsTextLook::Ruler:
        return sansFont(10);
    case CostsTextLook::Quiet:
        return sansFont(12);
    default:
        return sansFont(13);
    }
}

const QColor& costsInk(CostsTextLook look, const Theme& theme) {
    switch (look) {
    case CostsTextLook::Plain:
    case CostsTextLook::Code:
        return theme.text;
    case CostsTextLook::Good:
        return theme.success;
    case CostsTextLook::Wasteful:
        return theme.number;
    default:
        return theme.quietText;
    }
}

struct CostsBoxStyle {
    QColor fill;
    /// Not valid where there is no border.
    QColor border{};
    double radius = 0;
};

CostsBoxStyle costsBoxStyle(CostsBoxLook look, const Theme& theme) {
    switch (look) {
    case CostsBoxLook::PickedRow:
        return {theme.accentTint, {}, 5};
    case CostsBoxLook::NeededShare:
        return {theme.faded(theme.success, 0.8), {}, 2};
    case CostsBoxLook::WastedShare:
        return {theme.movedTint, theme.moved, 2};
    case CostsBoxLook::ActiveLane:
        return {theme.pointer, {}, 2.5};
    case CostsBoxLook::IdleLane:
        return {theme.window, theme.cellBorder, 2.5};
    case CostsBoxLook::Sector:
        return {theme.movedTint, theme.cellBorder};
    case CostsBoxLook::Bank:
        return {theme.bar, theme.border};
    case CostsBoxLook::ConflictingWord:
        return {theme.moved};
    case CostsBoxLook::UsedBytes:
    case CostsBoxLook::Word:
        break;
    }
    return {theme.accent};
}

void paintCostsBox(QPainter& painter, const CostsBox& box, const Theme& theme) {
    const auto [fill, border, radius] = costsBoxStyle(box.look, theme);
    const QRectF rect = border.isValid() ? box.rect.adjusted(0.5, 0.5, -0.5, -0.5) : box.rect;
    painter.setPen(border.isValid() ? QPen(border, 1) : QPen(Qt::NoPen));
    painter.setBrush(fill);
    if (radius > 0) {
        painter.drawRoundedRect(rect, radius, radius);
    } else {
        painter.drawRect(rect);
    }
    if (box.look == CostsBoxLook::IdleLane) {
        const QRectF inner = rect.adjusted(2, 3, -2, -3);
        painter.drawLine(inner.bottomLeft(), inner.topRight());
    }
}

} // namespace

double widthOf(const QString& text, CostsTextLook look) {
    return textWidth(text, costsFont(look));
}

void CostsDrawing::addText(const QRectF& rect, const QString& text, CostsTextLook look,
                           Qt::Alignment alignment) {
    texts.push_back({rect, fitted(text, costsFont(look), rect.width()), look, alignment});
}

void CostsDrawing::appendParagraph(const QString& text, CostsTextLook look) {
    constexpr double leading = 17;
    const double room = size.width() - 2 * costsInset;
    QString line;
    const auto endLine = [&] {
        addText({costsInset, size.height(), room, leading}, std::exchange(line, {}), look);
        size.rheight() += leading;
    };
    for (const QString& word : text.split(u' ', Qt::SkipEmptyParts)) {
        if (!line.isEmpty() && widthOf(line + u' ' + word, look) > room) {
            endLine();
        }
        line += line.isEmpty() ? word : u' ' + word;
    }
    if (!line.isEmpty()) {
        endLine();
        size.rheight() += 2;
    }
}

void CostsDrawing::append(const CostsDrawing& other) {
    const QPointF shift(0, size.height());
    for (const CostsBox& box : other.boxes) {
        boxes.emplace_back(box).rect.translate(shift);
    }
    for (const CostsLink& link : other.links) {
        links.emplace_back(link).line.translate(shift);
    }
    for (const CostsText& text : other.texts) {
        texts.emplace_back(text).rect.translate(shift);
    }
    size.rheight() += other.size.height();
}

void paintCostsDrawing(QPainter& painter, const CostsDrawing& drawing, const Theme& theme) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [line, conflicts] : drawing.links) {
        painter.setPen(QPen(conflicts ? theme.moved : theme.faded(theme.pointer, 0.6), 1));
        painter.drawLine(line);
    }
    for (const CostsBox& box : drawing.boxes) {
        paintCostsBox(painter, box, theme);
    }
    for (const auto& [rect, text, look, alignment] : drawing.texts) {
        const double share = alignment == Qt::AlignLeft ? 0 : alignment == Qt::AlignRight ? 1 : 0.5;
        const double left =
            rect.left() + (share > 0 ? rect.width() - widthOf(text, look) : 0) * share;
        painter.setPen(costsInk(look, theme));
        paintLine(painter, {left, rect.center().y()}, text, costsFont(look));
    }
    painter.restore();
}

} // namespace strideview

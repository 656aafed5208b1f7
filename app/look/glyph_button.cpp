#include "app/look/glyph_button.h"

#include "app/style/theme.h"

#include <QPainter>

namespace strideview {

GlyphButton::GlyphButton(Glyph glyph) : m_glyph(glyph) {
    const bool primary = glyph == Glyph::Play;
    setProperty("role", primary ? "primary" : "");
    setFixedSize(primary ? 44 : 32, 30);
}

void GlyphButton::setGlyph(Glyph glyph) {
    m_glyph = glyph;
    update();
}

void GlyphButton::paintEvent(QPaintEvent* event) {
    QToolButton::paintEvent(event);
    const Theme& theme = Theme::current();
    const bool primary = m_glyph == Glyph::Play || m_glyph == Glyph::Pause;
    const QColor colour = !isEnabled() ? theme.cellBorder : primary ? theme.onAccent : theme.text;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(QRectF(rect()).center());
    painter.scale(m_glyph == Glyph::First || m_glyph == Glyph::Previous ? -1 : 1, 1);
    painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(colour);
    if (m_glyph == Glyph::Play) {
        painter.drawPolygon(QPolygonF({{-4, -6}, {6, 0}, {-4, 6}}));
    } else if (m_glyph == Glyph::Pause) {
        painter.drawRect(QRectF(-5, -6, 2, 12));
        painter.drawRect(QRectF(3, -6, 2, 12));
    } else {
        painter.drawPolyline(QPolygonF({{-4, -6}, {2, 0}, {-4, 6}}));
        if (m_glyph == Glyph::First || m_glyph == Glyph::Last) {
            painter.drawLine(QPointF(6, -6), QPointF(6, 6));
        }
    }
}

} // namespace strideview

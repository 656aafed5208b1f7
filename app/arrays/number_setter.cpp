#include "app/arrays/number_setter.h"

#include "app/style/theme.h"

#include <QFontMetricsF>
#include <QGlyphRun>
#include <QPaintEngine>
#include <QPainter>
#include <QRawFont>
#include <cmath>

namespace strideview {
namespace {

struct NumberFace {
    QFont font;
    QRawFont raw;
    /// For each ASCII character.
    QList<quint32> glyphs;
    double advance;
    /// From the middle of a digit down to the baseline.
    double drop;
};

NumberFace makeNumberFace(int pixelSize) {
    const QFont font = monoFont(pixelSize);
    const QRawFont raw = QRawFont::fromFont(font);
    QString ascii;
    for (char16_t code = 0; code < 128; ++code) {
        ascii += QChar(std::max(code, u' '));
    }
    return {font, raw, raw.glyphIndexesForString(ascii),
            QFontMetricsF(font).horizontalAdvance(u'0'), 0.365 * pixelSize};
}

} // namespace

void NumberSetter::add(QPointF centre, std::string text, QRgb ink) {
    if (!text.empty()) {
        m_byInk[ink].push_back({centre, std::move(text)});
    }
}

void NumberSetter::paint(QPainter& painter) const {
    if (m_byInk.empty()) {
        return;
    }
    const NumberFace face = makeNumberFace(m_pixelSize);
    // A document needs the text itself.
    const bool asGlyphs =
        painter.paintEngine()->type() == QPaintEngine::Raster && face.glyphs.size() == 128;
    painter.setFont(face.font);
    for (const auto& [ink, entries] : m_byInk) {
        painter.setPen(QColor(ink));
        QList<quint32> glyphs;
        QList<QPointF> positions;
        for (const auto& [centre, text] : entries) {
            QPointF pen(centre.x() - face.advance * static_cast<double>(text.size()) / 2,
                        std::round(centre.y() + face.drop));
            if (!asGlyphs) {
                painter.drawText(pen, QString::fromStdString(text));
                continue;
            }
            for (const char letter : text) {
                glyphs << face.glyphs[letter & 0x7f];
                positions << pen;
                pen.rx() += face.advance;
            }
        }
        if (asGlyphs) {
            QGlyphRun run;
            run.setRawFont(face.raw);
            run.setGlyphIndexes(glyphs);
            run.setPositions(positions);
            painter.drawGlyphRun({}, run);
        }
    }
}

} // namespace strideview

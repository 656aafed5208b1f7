#include "app/live/colour_bar.h"

#include "app/look/theme.h"

#include <QPainter>

namespace strideview {

Rgba toRgba(const QColor& colour) {
    return packRgb(colour.red(), colour.green(), colour.blue());
}

QColor toQColor(Rgba colour) {
    return {qBlue(colour), qGreen(colour), qRed(colour)}; // QRgb has red and blue the other way
}

ColourBar::ColourBar(QWidget* parent) : QWidget(parent) {
    setAccessibleName("Colour scale");
    setFixedWidth(84);
}

void ColourBar::setScale(ShadeRange range, bool magnitudes) {
    m_range = range;
    m_magnitudes = magnitudes;
    update();
}

void ColourBar::paintEvent(QPaintEvent* /*event*/) {
    constexpr int swatch = 14;
    constexpr int line = 20;
    QPainter painter(this);
    painter.setFont(sansFont(11));
    const auto label = [&](int left, int centre, const QString& text) {
        painter.setPen(Theme::current().quietText);
        painter.drawText(QRect(left, centre - line / 2, width(), line), Qt::AlignVCenter, text);
    };
    label(0, line / 2, m_magnitudes ? "magnitude" : "value");

    const QRect bar(0, line + 8, swatch, height() - 5 * line - 4);
    for (int y = 0; y < bar.height(); ++y) {
        painter.fillRect(0, bar.bottom() - y, swatch, 1,
                         toQColor(scaleColour(static_cast<double>(y) / (bar.height() - 1))));
    }
    for (int quarter = 0; quarter <= 4; ++quarter) {
        const double t = quarter / 4.0;
        label(swatch + 5, bar.bottom() - (bar.height() - 1) * quarter / 4,
              QString::number(m_range.low * (1 - t) + m_range.high * t, 'g', 4));
    }

    int top = height() - 3 * line;
    for (const auto& [colour, name] :
         {std::pair(nanColour, "NaN"), std::pair(positiveInfinityColour, "+∞"),
          std::pair(negativeInfinityColour, "−∞")}) {
        painter.setPen(Theme::current().cellBorder);
        painter.setBrush(toQColor(colour));
        painter.drawRect(0, top + 3, swatch - 1, swatch - 1);
        label(swatch + 5, top + line / 2, name);
        top += line;
    }
}

} // namespace strideview

#include "app/live/colour_bar.h"

#include "app/style/theme.h"

#include <QLocale>
#include <QPainter>

namespace strideview {
namespace {

constexpr int barTop = 3;
constexpr int barHeight = 10;
constexpr int labelHeight = 17;

} // namespace

Rgba toRgba(const QColor& colour) {
    return packRgb(colour.red(), colour.green(), colour.blue());
}

QColor toQColor(Rgba colour) {
    return {qBlue(colour), qGreen(colour), qRed(colour)}; // QRgb has red and blue the other way
}

QStringList tickLabels(const Scale& scale, int count) {
    QStringList labels(count);
    if (scale.high <= scale.low) {
        labels[count / 2] = QString::number(scale.low, 'g', 6);
        return labels;
    }
    for (int tick = 0; tick < count; ++tick) {
        const double position = static_cast<double>(tick) / (count - 1);
        // Rounding may move a label by a two-hundredth of the bar.
        const auto near = [&](double value) {
            return std::abs(scale.positionOf(value) - position) < 0.005;
        };
        double value = 0;
        const bool zeroWillDo = tick > 0 && tick < count - 1 && near(0);
        for (int digits = 3; !zeroWillDo && digits <= 17; ++digits) {
            value = QString::number(scale.valueAt(position), 'g', digits).toDouble();
            if (near(value)) {
                break;
            }
        }
        labels[tick] = QString::number(value, 'g', QLocale::FloatingPointShortest);
    }
    return labels;
}

ColourBar::ColourBar(QWidget* parent) : QWidget(parent) {
    setAccessibleName("Colour scale");
    setFixedHeight(barTop + barHeight + labelHeight);
}

void ColourBar::setScale(ShadeRange range, bool magnitudes) {
    setScale({range.low, range.high}, ColourMap::Viridis, magnitudes ? "magnitude" : "");
}

void ColourBar::setScale(const Scale& scale, ColourMap map, const QString& quantity) {
    if (std::tie(scale.low, scale.high, scale.knee, map, quantity) ==
            std::tie(m_scale.low, m_scale.high, m_scale.knee, m_map, m_quantity) &&
        !toolTip().isEmpty()) {
        return;
    }
    m_scale = scale;
    m_map = map;
    m_quantity = quantity;
    const QString text = QString("%1 scale%2 from %3 to %4")
                             .arg(scale.knee > 0 ? "Logarithmic" : "Linear",
                                  quantity.isEmpty() ? "" : " of the " + quantity)
                             .arg(scale.low)
                             .arg(scale.high);
    setToolTip(text);
    setAccessibleDescription(text);
    update();
}

int ColourBar::paintSwatches(QPainter& painter) const {
    constexpr int step = 26;
    int left = width() - 3 * step;
    for (const auto& [value, name] :
         {std::pair(-HUGE_VAL, "−∞"), std::pair(HUGE_VAL, "+∞"), std::pair(double{NAN}, "NaN")}) {
        painter.setPen(Theme::current().cellBorder);
        painter.setBrush(toQColor(offScaleColour(value, m_map)));
        painter.drawRect(left + 5, barTop, step - 11, barHeight - 1);
        painter.setPen(Theme::current().quietText);
        painter.drawText(QRect(left, barTop + barHeight, step, labelHeight), Qt::AlignCenter, name);
        left += step;
    }
    return 3 * step + 8;
}

void ColourBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setFont(sansFont(11));
    const QRect bar(0, barTop, width() - paintSwatches(painter), barHeight);
    for (int x = 0; x < bar.width(); ++x) {
        const double position = m_scale.high > m_scale.low ? x / (bar.width() - 1.0) : 0.5;
        painter.fillRect(x, bar.top(), 1, bar.height(), toQColor(scaleColour(position, m_map)));
    }
    QStringList labels;
    for (const int count : {5, 3, 2}) {
        labels = tickLabels(m_scale, count);
        int widest = 0;
        for (const QString& label : labels) {
            widest = std::max(widest, painter.fontMetrics().horizontalAdvance(label));
        }
        // An outer label lies wholly on the side of its neighbour.
        if (widest * 3 / 2 + 4 <= bar.width() / (count - 1)) {
            break;
        }
    }
    for (int tick = 0; tick < labels.size(); ++tick) {
        const int x = (bar.width() - 1) * tick / static_cast<int>(labels.size() - 1);
        const int labelWidth = painter.fontMetrics().horizontalAdvance(labels[tick]);
        if (labelWidth > 0) {
            painter.drawLine(x, bar.bottom() + 1, x, bar.bottom() + 2);
            painter.drawText(
                QRect(std::max(0, std::min(x - labelWidth / 2, bar.width() - labelWidth)),
                      bar.bottom() + 1, labelWidth + 1, labelHeight),
                Qt::AlignVCenter, labels[tick]);
        }
    }
}

} // namespace strideview

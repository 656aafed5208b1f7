#include "app/charts/line_chart.h"

#include "app/charts/marker.h"

#include <QChart>
#include <QLineSeries>
#include <QValueAxis>
#include <cmath>
#include <ranges>

namespace strideview {
namespace {

constexpr double fadedOpacity = 0.15;
constexpr double labelSize = 10;

/// The powers of ten that some positive values span.
struct LogRange {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    void take(double value) {
        if (value > 0) {
            low = std::min(low, std::log10(value));
            high = std::max(high, std::log10(value));
        }
    }
    /// Widens each end by a share of the range, and the whole to at least half a power of ten.
    void widen(double share) {
        if (low > high) {
            low = high = 0;
        }
        const double more = std::max((high - low) * share, (0.5 - (high - low)) / 2);
        low -= more;
        high += more;
    }
};

void dropUnplottable(std::vector<LinePoint>& points) {
    std::erase_if(points, [](const LinePoint& point) { return point.x <= 0 || point.y <= 0; });
    std::ranges::sort(points, {},
                      [](const LinePoint& point) { return std::pair(point.x, point.y); });
}

} // namespace

LineChart::LineChart(QWidget* parent) : LineChart(new QValueAxis, new QValueAxis, parent) {}

LineChart::LineChart(QValueAxis* across, QValueAxis* up, QWidget* parent)
    : PanelChart(across, up, parent), m_across(across), m_up(up) {}

void LineChart::setPlot(LinePlot plot) {
    m_plot = std::move(plot);
    dropUnplottable(m_plot.limit);
    QStringList spoken;
    for (PlotLine& line : m_plot.lines) {
        dropUnplottable(line.points);
        if (!line.points.empty()) {
            spoken << line.name + " from " + m_plot.label(line.points.front().y) + " to " +
                          m_plot.label(line.points.back().y);
        }
    }
    setAccessibleDescription(spoken.join("; "));
    fitRanges();
    invalidatePlot();
}

void LineChart::fitRanges() {
    LogRange across;
    LogRange up;
    for (const PlotColumn& column : m_plot.columns) {
        across.take(column.x);
    }
    for (const LinePoint& point : m_plot.limit) {
        up.take(point.y);
    }
    for (const PlotLine& line : m_plot.lines) {
        for (const LinePoint& point : line.points) {
            const Whisker whisker = point.whisker.value_or(Whisker{point.y, point.y});
            up.take(whisker.low);
            up.take(whisker.high);
        }
    }
    across.widen(0.07);
    up.widen(0.07);
    m_range = QRectF(QPointF(across.low, up.low), QPointF(across.high, up.high));
}

std::vector<double> LineChart::levels() const {
    if (m_plot.label == nullptr) {
        return {};
    }
    const int stride = static_cast<int>(std::ceil(m_range.height() / 7));
    std::vector<double> found;
    for (int power = static_cast<int>(std::floor(m_range.top())); power <= m_range.bottom();
         ++power) {
        for (const double digit : {1.0, 2.0, 5.0}) {
            const double value = digit * std::pow(10, power);
            if ((digit == 1 || m_range.height() < 2) && power % stride == 0 &&
                std::log10(value) >= m_range.top() && std::log10(value) <= m_range.bottom()) {
                found.push_back(value);
            }
        }
    }
    return found;
}

QRectF LineChart::plotArea() const {
    const double margin = std::max(scaled(46), m_widestLabel + scaled(2));
    QRectF area = body().adjusted(margin, 0, 0, 0);
    area.setBottom(footLine(m_plot.limitText.isEmpty() ? 1 : 2).top() - scaled(2));
    return area.toRect();
}

QPointF LineChart::placeOf(double x, double y) const {
    const QRectF area = plotArea();
    return {area.left() + (std::log10(x) - m_range.left()) / m_range.width() * area.width(),
            area.bottom() - (std::log10(y) - m_range.top()) / m_range.height() * area.height()};
}

bool LineChart::faded(const PlotLine& line) const {
    return !highlighted().isEmpty() && line.name != highlighted();
}

void LineChart::addLine(const std::vector<LinePoint>& points, const QPen& pen, double opacity) {
    auto* series = new QLineSeries;
    for (const LinePoint& point : points) {
        series->append(std::log10(point.x), std::log10(point.y));
    }
    addSeries(series);
    series->setPen(pen);
    series->setOpacity(opacity);
}

void LineChart::replot() {
    const QFontMetricsF metrics(sansFont(static_cast<int>(scaled(labelSize))));
    m_widestLabel = 0;
    for (const double level : levels()) {
        m_widestLabel = std::max(m_widestLabel, metrics.horizontalAdvance(m_plot.label(level)));
    }
    chart().setPlotArea(plotArea());
    addLine(m_plot.limit, limitPen(), 1);
    for (const PlotLine& line : m_plot.lines) {
        addLine(line.points, linePen(line.style, scaled(line.name == highlighted() ? 2.2 : 1.4)),
                faded(line) ? fadedOpacity : 1);
    }
    m_across->setRange(m_range.left(), m_range.right());
    m_up->setRange(m_range.top(), m_range.bottom());
}

void LineChart::paintBelow(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const QRectF area = plotArea();
    painter.setFont(sansFont(static_cast<int>(scaled(labelSize))));
    painter.setPen(theme.quietText);
    for (const double level : levels()) {
        const double y = std::floor(placeOf(1, level).y());
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), theme.faded(theme.border, 0.7));
        painter.drawText(QRectF(0, y - scaled(7), area.left() - scaled(4), scaled(14)),
                         Qt::AlignRight | Qt::AlignVCenter, m_plot.label(level));
    }
    painter.fillRect(QRectF(area.left(), area.bottom(), area.width(), 1), theme.cellBorder);
    paintColumns(painter);
}

void LineChart::paintColumns(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const QRectF area = plotArea();
    const QRectF labels = footLine(m_plot.limitText.isEmpty() ? 1 : 2);
    const QRectF winners = labels.translated(0, labels.height() - scaled(1));
    const QFontMetricsF metrics(painter.font());
    if (std::ranges::any_of(m_plot.columns, [](const auto& at) { return !at.winners.empty(); })) {
        painter.drawText(QRectF(0, winners.top(), area.left() - scaled(4), winners.height()),
                         Qt::AlignRight | Qt::AlignVCenter, "fastest");
    }
    // From the right, and leaving out what would touch the one before.
    double labelEdge = width();
    double winnerEdge = width();
    for (const PlotColumn& column : std::views::reverse(m_plot.columns)) {
        const double x = placeOf(column.x, 1).x();
        painter.fillRect(QRectF(std::floor(x), area.bottom(), 1, scaled(3)), theme.cellBorder);
        const double wide = metrics.horizontalAdvance(column.label);
        if (const double left = std::min(x - wide / 2, width() - wide - 3);
            left + wide <= labelEdge && left >= 0) {
            painter.setPen(theme.quietText);
            painter.drawText(QRectF(left, labels.top(), wide, labels.height()),
                             Qt::AlignCenter | Qt::TextDontClip, column.label);
            labelEdge = left - scaled(5);
        }
        const QRectF badge(x - scaled(10), winners.center().y() - scaled(6), scaled(20),
                           scaled(12));
        if (column.winners.empty() || badge.right() > winnerEdge) {
            continue;
        }
        winnerEdge = badge.left() - 1;
        if (column.winners.size() == 1) {
            paintMarker(painter, column.winners.front(), badge.center(), scaled(3.6));
        } else {
            painter.setPen(Qt::NoPen);
            painter.setBrush(theme.accent);
            painter.drawRoundedRect(badge, badge.height() / 2, badge.height() / 2);
            painter.setPen(theme.onAccent);
            painter.drawText(badge, Qt::AlignCenter | Qt::TextDontClip, "tie");
        }
    }
}

void LineChart::paintAbove(QPainter& painter) const {
    if (!m_plot.limitText.isEmpty()) {
        paintLimitKey(painter, footLine(0), m_plot.limitText);
    }
    painter.setPen(QPen(limitPen().color(), scaled(3.5), Qt::SolidLine, Qt::RoundCap));
    for (const LinePoint& point : m_plot.limit) {
        painter.drawPoint(placeOf(point.x, point.y));
    }
    for (const PlotLine& line : m_plot.lines) {
        painter.setOpacity(faded(line) ? fadedOpacity : 1);
        for (const LinePoint& point : line.points) {
            paintMarker(painter, line.style, placeOf(point.x, point.y), scaled(3));
            if (point.whisker && point.whisker->low > 0) {
                painter.drawLine(placeOf(point.x, point.whisker->low),
                                 placeOf(point.x, point.whisker->high));
            }
        }
    }
}

std::optional<std::size_t> LineChart::columnAt(QPoint place) const {
    if (m_plot.columns.empty() || place.y() < body().top()) {
        return std::nullopt;
    }
    const auto nearest = std::ranges::min_element(m_plot.columns, {}, [&](const PlotColumn& at) {
        return std::abs(placeOf(at.x, 1).x() - place.x());
    });
    return nearest - m_plot.columns.begin();
}

QString LineChart::bodyTipAt(QPoint place) const {
    const auto column = columnAt(place);
    return column ? m_plot.columns[*column].tip : QString();
}

} // namespace strideview

#include "app/charts/bar_chart.h"

#include <QBarSet>
#include <QChart>
#include <QHorizontalBarSeries>
#include <QHorizontalStackedBarSeries>
#include <QValueAxis>
#include <numeric>
#include <ranges>

namespace strideview {
namespace {

/// Between a bar, its text and its badge.
constexpr double gap = 4;

double lengthOf(const Bar& bar) {
    return std::accumulate(bar.parts.begin(), bar.parts.end(), 0.0);
}

double reachOf(const Bar& bar) {
    return std::max(lengthOf(bar), bar.whisker ? bar.whisker->high : 0);
}

QBrush brushOf(const BarKind& kind) {
    const Theme& theme = Theme::current();
    const QColor colour = theme.*kind.colour;
    return kind.fill == Fill::Hatched
               ? QBrush(colour, Qt::BDiagPattern)
               : QBrush(theme.faded(colour, kind.fill == Fill::Pale ? 0.35 : 0.9));
}

QPen outlineOf(const BarKind& kind) {
    return kind.fill == Fill::Hatched ? QPen(Theme::current().*kind.colour, 0.8) : QPen(Qt::NoPen);
}

} // namespace

BarChart::BarChart(QWidget* parent) : BarChart(new QValueAxis, new QValueAxis, parent) {}

BarChart::BarChart(QValueAxis* values, QValueAxis* rows, QWidget* parent)
    : PanelChart(values, rows, parent), m_values(values), m_rows(rows) {}

void BarChart::setPlot(BarPlot plot) {
    m_plot = std::move(plot);
    QStringList spoken;
    for (const BarRow& row : m_plot.rows) {
        for (std::size_t index = 0; index < row.bars.size(); ++index) {
            if (const auto& bar = row.bars[index]) {
                spoken << QStringList{row.name, barsPerRow() > 1 ? m_plot.kinds[index].name : "",
                                      bar->text, bar->badge}
                              .join(' ')
                              .simplified();
            }
        }
    }
    setAccessibleDescription(spoken.join("; "));
    invalidatePlot();
}

void BarChart::setNameWidth(int width) {
    if (std::exchange(m_nameWidth, width) != width) {
        invalidatePlot();
    }
}

int BarChart::widthOfNames() const {
    double widest = 0;
    for (const BarRow& row : m_plot.rows) {
        widest = std::max(widest, QFontMetricsF(nameFont()).horizontalAdvance(row.name));
    }
    return qRound(widest + scaled(14));
}

QRectF BarChart::panel() const {
    return QRectF(rect()).adjusted(m_nameWidth, 0, 0, 0);
}

QRectF BarChart::plotArea() const {
    QRectF area = body();
    area.setBottom(footLine(m_roomForLimit ? 1 : 0).top() - scaled(2));
    return area.toRect();
}

QRectF BarChart::rowRect(std::size_t row) const {
    const QRectF area = plotArea();
    const double height = area.height() / static_cast<double>(m_plot.rows.size());
    return {area.left(), area.top() + height * static_cast<double>(row), area.width(), height};
}

std::optional<std::size_t> BarChart::rowAt(QPoint place) const {
    for (std::size_t row = 0; row < m_plot.rows.size(); ++row) {
        if (place.y() >= rowRect(row).top() && place.y() < rowRect(row).bottom()) {
            return row;
        }
    }
    return std::nullopt;
}

std::size_t BarChart::barsPerRow() const {
    return m_plot.stacked ? 1 : m_plot.kinds.size();
}

double BarChart::laneHeight() const {
    const double row = rowRect(0).height();
    return barsPerRow() > 1 ? std::min(row * 0.86 / static_cast<double>(barsPerRow()), scaled(19))
                            : std::min(row * 0.72, scaled(19));
}

QRectF BarChart::laneOf(std::size_t row, std::size_t bar) const {
    const QRectF whole = rowRect(row);
    const double offset = static_cast<double>(bar) - static_cast<double>(barsPerRow()) / 2;
    return {whole.left(), whole.center().y() + offset * laneHeight(), whole.width(), laneHeight()};
}

QFont BarChart::nameFont() const {
    return sansFont(static_cast<int>(scaled(12)));
}

QFont BarChart::badgeFont() const {
    return sansFont(static_cast<int>(scaled(9)), true);
}

double BarChart::textWidth(const Bar& bar) const {
    return scaled(gap) + QFontMetricsF(smallFont(bar.winner)).horizontalAdvance(bar.text);
}

double BarChart::badgeWidth(const Bar& bar) const {
    return bar.badge.isEmpty()
               ? 0
               : scaled(gap + 7) + QFontMetricsF(badgeFont()).horizontalAdvance(bar.badge);
}

/// The most at which every bar leaves room for its own text.
double BarChart::fitPixelsPerUnit() const {
    const double width = plotArea().width();
    double fit = std::numeric_limits<double>::infinity();
    const auto makeRoom = [&](double value, double after) {
        if (value > 0) {
            fit = std::min(fit, std::max(width - after, 1.0) / value);
        }
    };
    makeRoom(m_plot.limit.value_or(0), scaled(gap));
    for (const BarRow& row : m_plot.rows) {
        for (const auto& bar : row.bars) {
            if (bar) {
                makeRoom(reachOf(*bar), textWidth(*bar) + badgeWidth(*bar));
            }
        }
    }
    return std::isfinite(fit) ? fit : 1;
}

void BarChart::replot() {
    if (m_plot.rows.empty()) {
        return;
    }
    QAbstractBarSeries* series = nullptr;
    if (m_plot.stacked) {
        series = new QHorizontalStackedBarSeries;
    } else {
        series = new QHorizontalBarSeries;
    }
    // Qt puts the first row, and the first bar of a row, at the bottom.
    const std::size_t kinds = m_plot.kinds.size();
    for (std::size_t index = 0; index < kinds; ++index) {
        const std::size_t kind = m_plot.stacked ? index : kinds - 1 - index;
        auto* set = new QBarSet(m_plot.kinds[kind].name);
        for (const BarRow& row : std::views::reverse(m_plot.rows)) {
            const auto& bar = row.bars.at(m_plot.stacked ? 0 : kind);
            set->append(bar ? bar->parts.at(m_plot.stacked ? kind : 0) : 0);
        }
        set->setBrush(brushOf(m_plot.kinds[kind]));
        set->setPen(outlineOf(m_plot.kinds[kind]));
        series->append(set);
    }
    series->setBarWidth(laneHeight() * static_cast<double>(barsPerRow()) / rowRect(0).height());
    m_pixelsPerUnit = fitPixelsPerUnit();
    chart().setPlotArea(plotArea());
    addSeries(series);
    m_values->setRange(0, plotArea().width() / m_pixelsPerUnit);
    m_rows->setRange(-0.5, static_cast<double>(m_plot.rows.size()) - 0.5);
}

void BarChart::paintBelow(QPainter& painter) const {
    const Theme& theme = Theme::current();
    painter.setFont(nameFont());
    for (std::size_t row = 0; row < m_plot.rows.size(); ++row) {
        QRectF band = rowRect(row);
        band.setLeft(0);
        band.setRight(width());
        QColor tint = m_plot.rows[row].name == highlighted() ? theme.accent : theme.quietText;
        tint.setAlpha(m_plot.rows[row].name == highlighted() ? 40 : row % 2 == 0 ? 14 : 0);
        painter.fillRect(band.toRect(), tint);
        if (m_nameWidth > 0) {
            band.setRight(m_nameWidth - scaled(6));
            painter.setPen(theme.text);
            painter.drawText(band, Qt::AlignRight | Qt::AlignVCenter, m_plot.rows[row].name);
        }
    }
    const QRectF area = plotArea();
    painter.fillRect(QRectF(area.left() - 1, area.top(), 1, area.height()), theme.cellBorder);
}

QRectF BarChart::annotate(QPainter& painter, const Bar& bar, const QRectF& lane) const {
    const Theme& theme = Theme::current();
    const auto across = [&](double value) { return lane.left() + value * m_pixelsPerUnit; };
    const double middle = lane.center().y();
    if (bar.whisker) {
        const double low = across(bar.whisker->low);
        const double high = across(bar.whisker->high);
        const double cap = lane.height() * 0.24;
        painter.setPen(QPen(theme.text, scaled(1)));
        painter.drawLines(QList<QLineF>{{low, middle, high, middle},
                                        {low, middle - cap, low, middle + cap},
                                        {high, middle - cap, high, middle + cap}});
    }
    const QRectF text(across(reachOf(bar)), middle - scaled(7), textWidth(bar), scaled(14));
    painter.setFont(smallFont(bar.winner));
    painter.setPen(theme.text);
    painter.drawText(text, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, bar.text);
    if (!bar.badge.isEmpty()) {
        const QRectF badge(text.right() + scaled(gap), middle - scaled(5.5),
                           badgeWidth(bar) - scaled(gap), scaled(11));
        painter.setPen(Qt::NoPen);
        painter.setBrush(bar.winner ? theme.accent : theme.border);
        painter.drawRoundedRect(badge, badge.height() / 2, badge.height() / 2);
        painter.setFont(badgeFont());
        painter.setPen(bar.winner ? theme.onAccent : theme.text);
        painter.drawText(badge, Qt::AlignCenter | Qt::TextDontClip, bar.badge);
    }
    return text.adjusted(scaled(gap / 2), 0, badgeWidth(bar) + 1, 0);
}

void BarChart::paintAbove(QPainter& painter) const {
    QRegion clearOfText(rect());
    for (std::size_t row = 0; row < m_plot.rows.size(); ++row) {
        for (std::size_t index = 0; index < barsPerRow(); ++index) {
            if (const auto& bar = m_plot.rows[row].bars.at(index)) {
                clearOfText -= annotate(painter, *bar, laneOf(row, index)).toAlignedRect();
            }
        }
    }
    paintKey(painter);
    if (m_plot.limit) {
        paintLimitKey(painter, footLine(0), m_plot.limitText);
        const QRectF area = plotArea();
        const double x = area.left() + *m_plot.limit * m_pixelsPerUnit;
        painter.setClipRegion(clearOfText);
        painter.setPen(limitPen());
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    }
}

void BarChart::paintKey(QPainter& painter) const {
    QRectF rest = footLine(m_roomForLimit ? 1 : 0);
    painter.setFont(smallFont());
    for (const BarKind& kind : m_plot.kinds) {
        painter.setPen(outlineOf(kind));
        painter.setBrush(brushOf(kind));
        painter.drawRect(
            QRectF(rest.left(), rest.center().y() - scaled(4.5), scaled(9), scaled(9)).toRect());
        rest.setLeft(rest.left() + scaled(12));
        painter.setPen(Theme::current().quietText);
        painter.drawText(rest, Qt::AlignVCenter | Qt::TextDontClip, kind.name);
        rest.setLeft(rest.left() + QFontMetricsF(smallFont()).horizontalAdvance(kind.name) +
                     scaled(8));
    }
}

QString BarChart::bodyTipAt(QPoint place) const {
    const auto row = rowAt(place);
    if (!row) {
        return {};
    }
    std::size_t index = 0;
    while (index + 1 < barsPerRow() && place.y() >= laneOf(*row, index).bottom()) {
        ++index;
    }
    const auto& bar = m_plot.rows[*row].bars.at(index);
    return bar ? bar->tip : QString();
}

QString BarChart::nameAt(QPoint place) const {
    const auto row = rowAt(place);
    return row ? m_plot.rows[*row].name : QString();
}

} // namespace strideview

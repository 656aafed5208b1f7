#include "app/charts/residual_chart.h"

#include "app/look/theme.h"

#include <QBoxLayout>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QLogValueAxis>
#include <QValueAxis>
#include <cmath>

namespace strideview {
namespace {

bool plottable(double change) {
    return change > 1e-300 && change < 1e300;
}

/// 4, 8, 20, 40, 80, 200, ...: the axis seldom moves, and its quarters are whole numbers.
double axisEnd(double sweeps) {
    for (double decade = 1;; decade *= 10) {
        for (const double end : {4 * decade, 8 * decade, 20 * decade}) {
            if (end >= sweeps) {
                return end;
            }
        }
    }
}

} // namespace

ResidualChart::ResidualChart(QWidget* parent)
    : QWidget(parent),
      m_chart(new QChart),
      m_residual(new QLineSeries),
      m_tolerance(new QLineSeries),
      m_sweeps(new QValueAxis),
      m_change(new QLogValueAxis) {
    setAccessibleName("Mean change per cell in each sweep");
    m_residual->setName("mean change per cell");
    m_tolerance->setName("tolerance");
    m_sweeps->setTitleText("sweep");
    m_sweeps->setLabelFormat("%.0f");
    m_change->setLabelFormat("%.0e");
    m_change->setTruncateLabels(false);
    m_sweeps->setTruncateLabels(false);
    m_chart->addAxis(m_sweeps, Qt::AlignBottom);
    m_chart->addAxis(m_change, Qt::AlignLeft);
    for (QLineSeries* series : {m_tolerance, m_residual}) {
        m_chart->addSeries(series);
        series->attachAxis(m_sweeps);
        series->attachAxis(m_change);
    }
    m_chart->legend()->setMarkerShape(QLegend::MarkerShapeFromSeries);
    m_chart->legend()->setContentsMargins(0, 0, 0, 0);
    m_chart->setMargins({0, 0, 8, 0});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_chart->setBackgroundRoundness(0);

    auto* view = new QChartView(m_chart);
    view->setRenderHint(QPainter::Antialiasing);
    view->setFrameShape(QFrame::NoFrame);
    view->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(view);
    restyle();
    plot({}, 0);
}

void ResidualChart::plot(QList<QPointF> points, double tolerance) {
    points.removeIf([](QPointF point) { return !plottable(point.y()); });
    double low = plottable(tolerance) ? tolerance : 1;
    double high = points.isEmpty() ? low * 1e4 : low;
    for (const QPointF& point : points) {
        low = std::min(low, point.y());
        high = std::max(high, point.y());
    }
    const double end = axisEnd(points.isEmpty() ? 0 : points.back().x());
    m_sweeps->setRange(0, end);
    m_change->setRange(std::pow(10, std::floor(std::log10(low) - 0.01)),
                       std::pow(10, std::ceil(std::log10(high) + 0.01)));
    m_residual->setPointsVisible(points.size() < 20);
    m_residual->replace(points);
    m_tolerance->replace(plottable(tolerance) ? QList<QPointF>{{0, tolerance}, {end, tolerance}}
                                              : QList<QPointF>());
}

int ResidualChart::pointCount() const {
    return m_residual->count();
}

void ResidualChart::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange || event->type() == QEvent::PaletteChange) {
        restyle();
    }
}

void ResidualChart::restyle() {
    const Theme& theme = Theme::current();
    m_chart->setBackgroundBrush(theme.window);
    m_chart->legend()->setLabelColor(theme.text);
    m_chart->legend()->setFont(sansFont(11));
    m_residual->setPen(QPen(theme.accent, 2.2));
    m_residual->setMarkerSize(3);
    m_tolerance->setPen(QPen(theme.moved, 1.6, Qt::DashLine));
    for (QAbstractAxis* axis : std::initializer_list<QAbstractAxis*>{m_sweeps, m_change}) {
        axis->setLabelsColor(theme.quietText);
        axis->setLabelsFont(sansFont(11));
        axis->setTitleBrush(theme.quietText);
        axis->setTitleFont(sansFont(11));
        axis->setGridLineColor(theme.border);
        axis->setLinePenColor(theme.cellBorder);
    }
}

} // namespace strideview

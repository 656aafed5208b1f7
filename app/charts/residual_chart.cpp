#include "app/charts/residual_chart.h"

#include "app/style/theme.h"

#include <QLineSeries>
#include <QLogValueAxis>
#include <QPen>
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
    : ResidualChart(new QValueAxis, new QLogValueAxis, parent) {}

ResidualChart::ResidualChart(QValueAxis* sweeps, QLogValueAxis* change, QWidget* parent)
    : SmallChart(sweeps, change, parent),
      m_residual(new QLineSeries),
      m_tolerance(new QLineSeries),
      m_sweeps(sweeps),
      m_change(change) {
    setAccessibleName("Mean change per cell in each sweep");
    setToolTip("The mean change per cell in each sweep. Run stops at the dashed line.");
    setHeading("Mean change, by sweep");
    m_sweeps->setLabelFormat("%.0f");
    m_change->setLabelFormat("%.0e");
    addSeries(m_tolerance);
    addSeries(m_residual);
    restyleSeries();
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
    m_change->setBase(high / low > 1e3 ? 100 : 10); // few labels, for a low chart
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

void ResidualChart::restyleSeries() {
    m_residual->setPen(QPen(Theme::current().accent, 2.2));
    m_residual->setMarkerSize(3);
    m_tolerance->setPen(QPen(Theme::current().moved, 1.6, Qt::DashLine));
}

} // namespace strideview

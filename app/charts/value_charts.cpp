#include "app/charts/value_charts.h"

#include "app/style/theme.h"

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QLineSeries>
#include <QPen>
#include <QScatterSeries>
#include <cmath>

namespace strideview {
namespace {

/// Where a count of none stands, in decades below a count of one.
constexpr double floorHeight = -0.4;

QString powerOfTen(int exponent) {
    return exponent <= 3 ? QString::number(std::pow(10, exponent)) : QString("1e%1").arg(exponent);
}

} // namespace

HistogramChart::HistogramChart(QWidget* parent)
    : HistogramChart(makeLabelledAxis(), makeLabelledAxis(), parent) {}

HistogramChart::HistogramChart(QCategoryAxis* values, QCategoryAxis* heights, QWidget* parent)
    : SmallChart(values, heights, parent),
      m_values(values),
      m_heights(heights),
      m_outline(new QLineSeries(this)),
      m_area(new QAreaSeries(m_outline)) {
    setAccessibleName("Histogram");
    setToolTip("How many cells of this slice have each value in the colour range");
    addSeries(m_area);
    m_values->setRange(0, 1);
    m_values->setGridLineVisible(false);
    restyleSeries();
}

void HistogramChart::plot(const QString& heading, const QList<std::size_t>& counts,
                          const QStringList& labels, const QGradientStops& colours) {
    setHeading(heading);
    m_counts = counts;
    QList<QPointF> steps;
    double top = 1;
    const auto bins = static_cast<double>(counts.size());
    for (qsizetype bin = 0; bin < counts.size(); ++bin) {
        const double height =
            counts[bin] == 0 ? floorHeight : std::log10(static_cast<double>(counts[bin]));
        steps << QPointF(static_cast<double>(bin) / bins, height)
              << QPointF(static_cast<double>(bin + 1) / bins, height);
        top = std::max(top, height);
    }
    const int decadesPerLabel = static_cast<int>(std::ceil(top / 3));
    QStringList heights;
    for (int exponent = 0; exponent < top + decadesPerLabel; exponent += decadesPerLabel) {
        heights << powerOfTen(exponent);
    }
    const auto end = static_cast<double>((heights.size() - 1) * decadesPerLabel);
    m_heights->setRange(floorHeight, end);
    setLabels(*m_heights, heights, end);
    setLabels(*m_values, labels);
    QLinearGradient fill(0, 0, 1, 0);
    fill.setCoordinateMode(QGradient::ObjectMode);
    fill.setStops(colours);
    m_area->setBrush(fill);
    m_outline->replace(steps);
}

void HistogramChart::restyleSeries() {
    m_area->setPen(QPen(Theme::current().cellBorder, 1));
}

ProfileChart::ProfileChart(QWidget* parent)
    : ProfileChart(makeLabelledAxis(), makeLabelledAxis(), parent) {}

ProfileChart::ProfileChart(QCategoryAxis* columns, QCategoryAxis* values, QWidget* parent)
    : SmallChart(columns, values, parent),
      m_columns(columns),
      m_values(values),
      m_line(new QLineSeries),
      m_gaps(new QScatterSeries) {
    setAccessibleName("Row profile");
    setToolTip("The visible columns of the selected row, or else of the middle one. "
               "Dots at the top are NaNs and infinities.");
    addSeries(m_line);
    addSeries(m_gaps);
    m_gaps->setMarkerSize(7);
    m_gaps->setPen(QPen(Qt::transparent));
    m_columns->setRange(-0.02, 1.02);
    m_values->setRange(-0.05, 1.1);
    restyleSeries();
}

void ProfileChart::plot(const QString& heading, const Profile& profile) {
    setHeading(heading);
    setLabels(*m_columns, profile.columnLabels);
    setLabels(*m_values, profile.valueLabels);
    m_line->setPointsVisible(profile.points.size() < 40);
    m_line->replace(profile.points);
    QList<QPointF> gaps;
    for (const double column : profile.gaps) {
        gaps << QPointF(column, 1.05);
    }
    m_gaps->setColor(profile.gapColour);
    m_gaps->replace(gaps);
}

QList<QPointF> ProfileChart::points() const {
    return m_line->points();
}

void ProfileChart::restyleSeries() {
    // A wider pen is many times slower on a jagged line.
    m_line->setPen(QPen(Theme::current().accent, 1));
    m_line->setMarkerSize(3);
}

} // namespace strideview

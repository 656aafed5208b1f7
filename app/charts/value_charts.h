#pragma once

#include "app/charts/small_chart.h"

#include <QGradient>

class QAreaSeries;
class QLineSeries;
class QScatterSeries;

// Values come as positions from 0 to 1 along a scale, with labels for even steps along it.

namespace strideview {

/// How many cells have each colour. Counts are logarithmic, so that a single outlier shows.
class HistogramChart final : public SmallChart {
    Q_OBJECT

public:
    explicit HistogramChart(QWidget* parent = nullptr);

    void plot(const QString& heading, const QList<std::size_t>& counts, const QStringList& labels,
              const QGradientStops& colours);
    [[nodiscard]] const QList<std::size_t>& counts() const { return m_counts; }

private:
    HistogramChart(QCategoryAxis* values, QCategoryAxis* heights, QWidget* parent);
    void restyleSeries() override;

    QCategoryAxis* m_values;
    QCategoryAxis* m_heights;
    QLineSeries* m_outline;
    QAreaSeries* m_area;
    QList<std::size_t> m_counts;
};

/// The values along one row.
class ProfileChart final : public SmallChart {
    Q_OBJECT

public:
    struct Profile {
        /// Columns, too, are positions from 0 to 1.
        QList<QPointF> points;
        /// The columns with a NaN or an infinity.
        QList<double> gaps;
        QColor gapColour;
        QStringList columnLabels;
        QStringList valueLabels;
    };

    explicit ProfileChart(QWidget* parent = nullptr);

    void plot(const QString& heading, const Profile& profile);
    [[nodiscard]] QList<QPointF> points() const;

private:
    ProfileChart(QCategoryAxis* columns, QCategoryAxis* values, QWidget* parent);
    void restyleSeries() override;

    QCategoryAxis* m_columns;
    QCategoryAxis* m_values;
    QLineSeries* m_line;
    QScatterSeries* m_gaps;
};

} // namespace strideview

#pragma once

#include "app/charts/small_chart.h"

class QLineSeries;
class QLogValueAxis;
class QValueAxis;

namespace strideview {

/// The change per cell against the sweep, on a logarithmic scale, with the line it must cross.
class ResidualChart final : public SmallChart {
    Q_OBJECT

public:
    explicit ResidualChart(QWidget* parent = nullptr);

    /// Points that a logarithmic axis cannot show are left out.
    void plot(QList<QPointF> points, double tolerance);
    [[nodiscard]] int pointCount() const;

private:
    ResidualChart(QValueAxis* sweeps, QLogValueAxis* change, QWidget* parent);
    void restyleSeries() override;

    QLineSeries* m_residual;
    QLineSeries* m_tolerance;
    QValueAxis* m_sweeps;
    QLogValueAxis* m_change;
};

} // namespace strideview

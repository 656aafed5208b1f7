#pragma once

#include <QWidget>

class QChart;
class QLineSeries;
class QLogValueAxis;
class QValueAxis;

// Qt Charts is GPL-3.0-only and deprecated from Qt 6.10, so no other folder includes it.

namespace strideview {

/// The change per cell against the sweep, on a logarithmic scale, with the line it must cross.
class ResidualChart : public QWidget {
    Q_OBJECT

public:
    explicit ResidualChart(QWidget* parent = nullptr);

    /// Points that a logarithmic axis cannot show are left out.
    void plot(QList<QPointF> points, double tolerance);
    [[nodiscard]] int pointCount() const;

protected:
    void changeEvent(QEvent* event) override;

private:
    void restyle();

    QChart* m_chart;
    QLineSeries* m_residual;
    QLineSeries* m_tolerance;
    QValueAxis* m_sweeps;
    QLogValueAxis* m_change;
};

} // namespace strideview

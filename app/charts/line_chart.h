#pragma once

#include "app/charts/panel_chart.h"
#include "app/charts/plots.h"

class QValueAxis;

namespace strideview {

/// Lines on logarithmic axes, with the winners of each column under it.
class LineChart final : public PanelChart {
    Q_OBJECT

public:
    explicit LineChart(QWidget* parent = nullptr);

    void setPlot(LinePlot plot);
    [[nodiscard]] const LinePlot& plot() const { return m_plot; }
    /// The nearest column; none over the heading.
    [[nodiscard]] std::optional<std::size_t> columnAt(QPoint place) const;

private:
    LineChart(QValueAxis* across, QValueAxis* up, QWidget* parent);

    void replot() override;
    void paintBelow(QPainter& painter) const override;
    void paintAbove(QPainter& painter) const override;
    [[nodiscard]] QString bodyTipAt(QPoint place) const override;

    void fitRanges();
    /// Round values within the vertical range, few enough to be labelled.
    [[nodiscard]] std::vector<double> levels() const;
    [[nodiscard]] QRectF plotArea() const;
    [[nodiscard]] QPointF placeOf(double x, double y) const;
    [[nodiscard]] bool faded(const PlotLine& line) const;
    void addLine(const std::vector<LinePoint>& points, const QPen& pen, double opacity);
    void paintColumns(QPainter& painter) const;

    /// They and the series hold logarithms.
    QValueAxis* m_across;
    QValueAxis* m_up;
    LinePlot m_plot;
    /// Of the axes, in powers of ten.
    QRectF m_range{0, 0, 1, 1};
    /// Of the levels, in pixels.
    double m_widestLabel = 0;
};

} // namespace strideview

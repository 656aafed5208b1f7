#pragma once

#include "app/charts/panel_chart.h"
#include "app/charts/plots.h"

class QValueAxis;

namespace strideview {

/// Horizontal bars from zero, each with its number beside it.
class BarChart final : public PanelChart {
    Q_OBJECT

public:
    explicit BarChart(QWidget* parent = nullptr);

    void setPlot(BarPlot plot);
    [[nodiscard]] const BarPlot& plot() const { return m_plot; }

    /// The rows' names take this much of the left side. With none, a neighbour shows them.
    void setNameWidth(int width);
    /// What they need.
    [[nodiscard]] int widthOfNames() const;
    /// Keeps a line for the limit's text, whether this chart has one or only its neighbours.
    void setRoomForLimit(bool room) { m_roomForLimit = room; }
    /// Where a bar and its text lie.
    [[nodiscard]] QRectF laneOf(std::size_t row, std::size_t bar) const;

private:
    BarChart(QValueAxis* values, QValueAxis* rows, QWidget* parent);

    [[nodiscard]] QRectF panel() const override;
    void replot() override;
    void paintBelow(QPainter& painter) const override;
    void paintAbove(QPainter& painter) const override;
    [[nodiscard]] QString bodyTipAt(QPoint place) const override;
    [[nodiscard]] QString nameAt(QPoint place) const override;

    [[nodiscard]] QRectF plotArea() const;
    [[nodiscard]] QRectF rowRect(std::size_t row) const;
    [[nodiscard]] std::optional<std::size_t> rowAt(QPoint place) const;
    [[nodiscard]] std::size_t barsPerRow() const;
    [[nodiscard]] double laneHeight() const;
    [[nodiscard]] QFont nameFont() const;
    [[nodiscard]] QFont badgeFont() const;
    [[nodiscard]] double textWidth(const Bar& bar) const;
    [[nodiscard]] double badgeWidth(const Bar& bar) const;
    [[nodiscard]] double fitPixelsPerUnit() const;
    /// Returns where its text and badge went.
    QRectF annotate(QPainter& painter, const Bar& bar, const QRectF& lane) const;
    void paintKey(QPainter& painter) const;

    QValueAxis* m_values;
    QValueAxis* m_rows;
    BarPlot m_plot;
    int m_nameWidth = 0;
    bool m_roomForLimit = false;
    double m_pixelsPerUnit = 1;
};

} // namespace strideview

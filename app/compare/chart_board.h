#pragma once

#include "app/compare/cost.h"

#include <QWidget>
#include <span>

class QFrame;

namespace strideview {

class BarChart;
class LineChart;
class PanelChart;

/// A chart for each Cost, on two cards: the sums above, and the stages of the round trip below.
/// Where it is narrow, there are four cards.
class ChartBoard : public QWidget {
    Q_OBJECT

public:
    explicit ChartBoard(QWidget* parent = nullptr);

    void showBars(const SizeResult& size, const DeviceInfo& device);
    void showLines(const BenchReport& report, SweepForms forms);
    void setChosen(Cost cost);
    void setHighlighted(const QString& candidate);
    void setScale(double scale);

    [[nodiscard]] BarChart& bars(Cost cost) const;
    [[nodiscard]] LineChart& lines(Cost cost) const;

signals:
    void chosen(strideview::Cost cost);
    /// By its place in sizesInOrder().
    void columnChosen(std::size_t column);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] PanelChart& shown(Cost cost) const;
    void arrange();
    void arrangeCharts(const QRect& card, std::span<const Cost> costs);

    /// They lie behind the charts.
    std::array<QFrame*, 5> m_cards{};
    /// Both by Cost.
    std::vector<BarChart*> m_bars;
    std::vector<LineChart*> m_lines;
    bool m_sweep = false;
    double m_scale = 1;
};

} // namespace strideview

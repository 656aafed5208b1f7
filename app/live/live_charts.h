#pragma once

#include <QTimer>
#include <QWidget>

class QBoxLayout;

namespace strideview {

class HistogramChart;
class LiveController;
class ProfileChart;
class ResidualChart;
struct ChartData;

/// The histogram, the row profile and the residuals, beside or below the pictures.
class LiveCharts : public QWidget {
public:
    explicit LiveCharts(const LiveController& controller, QWidget* parent = nullptr);

    void setInRow(bool inRow);
    void setResidualsShown(bool shown);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void plot();
    void plotHistogram(const ChartData& figures);
    void plotProfile(const ChartData& figures);

    const LiveController& m_controller;
    QBoxLayout* m_layout;
    HistogramChart* m_histogram;
    ProfileChart* m_profile;
    ResidualChart* m_residuals;
    /// Charts are slow to lay out, so they follow a few times a second.
    QTimer m_timer;
};

} // namespace strideview

#include "app/live/live_charts.h"

#include "app/charts/residual_chart.h"
#include "app/charts/value_charts.h"
#include "app/live/colour_bar.h"
#include "app/live/live_controller.h"
#include "app/look/widgets.h"
#include "core/base/text.h"

#include <QBoxLayout>

namespace strideview {

LiveCharts::LiveCharts(const LiveController& controller, QWidget* parent)
    : QWidget(parent),
      m_controller(controller),
      m_layout(new QVBoxLayout(this)),
      m_histogram(new HistogramChart),
      m_profile(new ProfileChart),
      m_residuals(new ResidualChart) {
    m_layout->setContentsMargins(0, 0, 0, 0);
    for (QWidget* chart : std::initializer_list<QWidget*>{m_histogram, m_profile, m_residuals}) {
        m_layout->addWidget(chart, 1);
    }
    m_timer.setSingleShot(true);
    m_timer.setInterval(150);
    connect(&m_timer, &QTimer::timeout, this, &LiveCharts::plot);
    connect(&controller, &LiveController::changed, this, [this] {
        if (isVisible() && !m_timer.isActive()) {
            m_timer.start();
        }
    });
}

void LiveCharts::setInRow(bool inRow) {
    m_layout->setDirection(inRow ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    m_layout->setSpacing(inRow ? 12 : 2);
    setMinimumSize(inRow ? QSize(0, 130) : QSize(260, 0));
}

void LiveCharts::setResidualsShown(bool shown) {
    m_residuals->setVisible(shown);
}

void LiveCharts::showEvent(QShowEvent* /*event*/) {
    m_timer.start();
}

void LiveCharts::plot() {
    if (m_residuals->isVisible()) {
        m_residuals->plot(m_controller.run().residuals(), m_controller.run().tolerance());
    }
    if (const std::optional<ChartData>& figures = m_controller.charts()) {
        plotHistogram(*figures);
        plotProfile(*figures);
    } else {
        m_histogram->plot("Histogram", {}, {}, {});
        m_profile->plot("Row profile", {});
    }
}

void LiveCharts::plotHistogram(const ChartData& figures) {
    QGradientStops colours;
    for (int stop = 0; stop <= 16; ++stop) {
        colours.emplace_back(stop / 16.0, toQColor(scaleColour(stop / 16.0, figures.viewport.map)));
    }
    m_histogram->plot("Histogram of the " + qtText(nameOf(figures.subject)),
                      {std::begin(figures.histogram.bins), std::end(figures.histogram.bins)},
                      tickLabels(figures.viewport.scale(), 3), colours);
}

void LiveCharts::plotProfile(const ChartData& figures) {
    RangeTally range;
    for (const RangeTally& share : figures.profile) {
        range.merge(share);
    }
    const Scale scale = scaleFor(range, {.logarithmic = figures.viewport.knee > 0});
    ProfileChart::Profile profile;
    profile.gapColour = toQColor(nanColour);
    const auto last = static_cast<double>(figures.profile.size()) - 1;
    for (std::size_t index = 0; index < figures.profile.size(); ++index) {
        // A share of several columns is drawn from its least to its greatest, to keep spikes.
        const RangeTally& share = figures.profile[index];
        const double x = last > 0 ? static_cast<double>(index) / last : 0.5;
        if (!share.empty()) {
            profile.points << QPointF(x, scale.positionOf(share.low));
        }
        if (share.high > share.low) {
            profile.points << QPointF(x, scale.positionOf(share.high));
        }
        if (share.nonFinite > 0) {
            profile.gaps << x;
        }
    }
    if (!range.empty()) {
        profile.valueLabels = tickLabels(scale, 3);
    }
    if (!figures.profile.empty()) {
        const QString first = qtText(grouped(figures.columns.begin));
        profile.columnLabels = last > 0
                                   ? QStringList{first, qtText(grouped(figures.columns.end - 1))}
                                   : QStringList{{}, first, {}};
    }
    m_profile->plot(QString("Row %1 of the %2")
                        .arg(qtText(grouped(figures.row)), qtText(nameOf(figures.subject))),
                    profile);
}

} // namespace strideview

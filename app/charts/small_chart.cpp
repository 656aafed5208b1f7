#include "app/charts/small_chart.h"

#include "app/look/widgets.h"
#include "app/style/theme.h"

#include <QBoxLayout>
#include <QCategoryAxis>
#include <QChartView>
#include <QGraphicsLayout>

namespace strideview {

SmallChart::SmallChart(QAbstractAxis* across, QAbstractAxis* up, QWidget* parent)
    : QWidget(parent), m_heading(new ElidedLabel("heading")), m_chart(new QChart) {
    m_chart->addAxis(across, Qt::AlignBottom);
    m_chart->addAxis(up, Qt::AlignLeft);
    across->setTruncateLabels(false);
    up->setTruncateLabels(false);
    m_chart->legend()->hide();
    m_chart->setMargins({0, 0, 2, 0});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_chart->setBackgroundRoundness(0);

    auto* view = new QChartView(m_chart);
    view->setRenderHint(QPainter::Antialiasing);
    view->setFrameShape(QFrame::NoFrame);
    view->setFocusPolicy(Qt::NoFocus);
    view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_heading->setFixedHeight(24);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_heading);
    layout->addWidget(view, 1);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    restyle();
}

QString SmallChart::heading() const {
    return m_heading->text();
}

void SmallChart::setHeading(const QString& text) {
    m_heading->setText(text);
}

void SmallChart::addSeries(QAbstractSeries* series) {
    m_chart->addSeries(series);
    for (QAbstractAxis* axis : m_chart->axes()) {
        series->attachAxis(axis);
    }
}

QCategoryAxis* SmallChart::makeLabelledAxis() {
    auto* axis = new QCategoryAxis;
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    return axis;
}

void SmallChart::setLabels(QCategoryAxis& axis, const QStringList& labels, double end) {
    if (axis.orientation() == Qt::Horizontal) {
        // Such an axis leaves no room for the half of a label that stands beyond its end.
        const int overhang =
            QFontMetrics(axis.labelsFont()).horizontalAdvance(labels.value(labels.size() - 1)) / 2;
        m_chart->setMargins({0, 6, std::max(overhang, 12) + 2, 0});
    }
    for (const QString& old : axis.categoriesLabels()) {
        axis.remove(old);
    }
    for (qsizetype index = 0; index < labels.size(); ++index) {
        if (!labels[index].isEmpty()) {
            axis.append(labels[index],
                        end * static_cast<double>(index) / static_cast<double>(labels.size() - 1));
        }
    }
}

void SmallChart::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange || event->type() == QEvent::PaletteChange) {
        restyle();
        restyleSeries();
    }
}

void SmallChart::restyle() {
    const Theme& theme = Theme::current();
    m_chart->setBackgroundBrush(theme.window);
    for (QAbstractAxis* axis : m_chart->axes()) {
        axis->setLabelsColor(theme.quietText);
        axis->setLabelsFont(sansFont(11));
        axis->setGridLineColor(theme.border);
        axis->setLinePenColor(theme.cellBorder);
    }
}

} // namespace strideview

#include "app/charts/panel_chart.h"

#include "app/style/theme.h"

#include <QAbstractAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QHelpEvent>
#include <QToolTip>

namespace strideview {
namespace {

constexpr double margin = 8;
constexpr double headingHeight = 40;
constexpr double lineHeight = 15;

} // namespace

PanelChart::PanelChart(QAbstractAxis* across, QAbstractAxis* up, QWidget* parent)
    : QGraphicsView(parent), m_chart(new QChart) {
    m_chart->addAxis(across, Qt::AlignBottom);
    m_chart->addAxis(up, Qt::AlignLeft);
    across->hide();
    up->hide();
    m_chart->legend()->hide();
    m_chart->setBackgroundVisible(false);
    m_chart->setMargins({});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    setScene(new QGraphicsScene(this));
    scene()->addItem(m_chart);
    setRenderHint(QPainter::Antialiasing);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setInteractive(false);
    setAcceptDrops(false); // files that are dropped are the window's
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportUpdateMode(NoViewportUpdate); // only replot() changes the scene
    viewport()->setMouseTracking(true);
}

void PanelChart::setHeading(const QString& title, const QString& subtitle, const QString& tip) {
    m_title = title;
    m_subtitle = subtitle;
    m_tip = tip;
    setAccessibleName(title + ", " + subtitle);
    viewport()->update();
}

void PanelChart::setScale(double scale) {
    if (std::exchange(m_scale, scale) != scale) {
        invalidatePlot();
    }
}

void PanelChart::setChosen(bool chosen) {
    if (std::exchange(m_chosen, chosen) != chosen) {
        viewport()->update();
    }
}

void PanelChart::setHighlighted(const QString& name) {
    if (std::exchange(m_highlighted, name) != name) {
        invalidatePlot();
    }
}

QString PanelChart::tipAt(QPoint place) const {
    return place.y() < body().top() ? m_tip : bodyTipAt(place);
}

void PanelChart::addSeries(QAbstractSeries* series) {
    m_chart->addSeries(series);
    for (QAbstractAxis* axis : m_chart->axes()) {
        series->attachAxis(axis);
    }
}

QFont PanelChart::smallFont(bool bold) const {
    return sansFont(static_cast<int>(scaled(11)), bold);
}

QRectF PanelChart::body() const {
    return panel().adjusted(scaled(margin), scaled(headingHeight), -scaled(margin), -scaled(4));
}

QRectF PanelChart::footLine(int line) const {
    const QRectF whole = body();
    return {whole.left(), whole.bottom() - scaled(lineHeight) * (line + 1), whole.width(),
            scaled(lineHeight)};
}

QPen PanelChart::limitPen() const {
    QPen pen(Theme::current().danger, scaled(1.4), Qt::CustomDashLine, Qt::FlatCap);
    pen.setDashPattern({3, 2});
    return pen;
}

void PanelChart::paintLimitKey(QPainter& painter, const QRectF& line, const QString& text) const {
    painter.setPen(limitPen());
    painter.drawLine(
        QLineF(line.left(), line.center().y(), line.left() + scaled(11.2), line.center().y()));
    painter.setPen(Theme::current().danger);
    painter.setFont(smallFont());
    painter.drawText(line.adjusted(scaled(15), 0, scaled(margin), 0), Qt::AlignVCenter, text);
}

void PanelChart::invalidatePlot() {
    m_plotStale = true;
    viewport()->update();
}

void PanelChart::drawBackground(QPainter* painter, const QRectF& exposed) {
    const Theme& theme = Theme::current();
    painter->save();
    painter->fillRect(exposed, theme.bar);
    if (m_chosen) {
        painter->setPen(theme.accent);
        painter->setBrush(theme.window);
        painter->drawRoundedRect(panel().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    }
    paintBelow(*painter);
    painter->restore();
}

void PanelChart::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    const Theme& theme = Theme::current();
    painter->save();
    QRectF line(body().left(), scaled(4), body().width() + scaled(margin - 2), scaled(18));
    painter->setFont(sansFont(static_cast<int>(scaled(13)), true));
    painter->setPen(theme.text);
    painter->drawText(line, Qt::AlignVCenter, m_title);
    line.translate(0, scaled(16));
    painter->setFont(sansFont(static_cast<int>(scaled(10))));
    painter->setPen(theme.quietText);
    painter->drawText(
        line, Qt::AlignVCenter,
        QFontMetricsF(painter->font()).elidedText(m_subtitle, Qt::ElideLeft, line.width()));
    paintAbove(*painter);
    painter->restore();
}

void PanelChart::paintEvent(QPaintEvent* event) {
    if (std::exchange(m_plotStale, false)) {
        m_chart->removeAllSeries();
        replot();
        m_chart->layout()->activate();
    }
    QGraphicsView::paintEvent(event);
}

void PanelChart::resizeEvent(QResizeEvent* event) {
    setSceneRect(rect());
    m_chart->resize(size());
    invalidatePlot();
    QGraphicsView::resizeEvent(event);
}

void PanelChart::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange || event->type() == QEvent::PaletteChange) {
        invalidatePlot();
    }
    QGraphicsView::changeEvent(event);
}

bool PanelChart::viewportEvent(QEvent* event) {
    switch (event->type()) {
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), tipAt(help->pos()), this);
        return true;
    }
    case QEvent::MouseButtonPress:
        emit pressed(static_cast<QMouseEvent*>(event)->pos());
        return true;
    case QEvent::MouseMove:
        emit pointed(nameAt(static_cast<QMouseEvent*>(event)->pos()));
        return true;
    case QEvent::Leave:
        emit pointed({});
        return true;
    default:
        return QGraphicsView::viewportEvent(event);
    }
}

} // namespace strideview

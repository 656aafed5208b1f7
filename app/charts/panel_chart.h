#pragma once

#include <QGraphicsView>

class QAbstractAxis;
class QAbstractSeries;
class QChart;

namespace strideview {

/// One of several charts on a card. Qt Charts draws the series in a plot area that the subclass
/// fixes, so that neighbours line up; the text around it is painted here, at any scale.
class PanelChart : public QGraphicsView {
    Q_OBJECT

public:
    /// `tip` is rich text, and shows over the heading.
    void setHeading(const QString& title, const QString& subtitle, const QString& tip);
    [[nodiscard]] const QString& title() const { return m_title; }
    [[nodiscard]] const QString& subtitle() const { return m_subtitle; }

    /// Of text and spacing; 1 suits a window of 1280 x 720.
    void setScale(double scale);
    void setChosen(bool chosen);
    /// The row or line with this name stands out. Empty for none.
    void setHighlighted(const QString& name);

    /// Rich text; empty if there is nothing at `place`.
    [[nodiscard]] QString tipAt(QPoint place) const;

signals:
    void pressed(QPoint place);
    /// At a row or line, or with an empty name at none.
    void pointed(const QString& name);

protected:
    /// Takes over the axes, which are not drawn.
    PanelChart(QAbstractAxis* across, QAbstractAxis* up, QWidget* parent);

    [[nodiscard]] QChart& chart() const { return *m_chart; }
    void addSeries(QAbstractSeries* series);
    [[nodiscard]] double scaled(double length) const { return length * m_scale; }
    [[nodiscard]] QFont smallFont(bool bold = false) const;
    [[nodiscard]] const QString& highlighted() const { return m_highlighted; }
    /// The chart's own part of the widget, which the heading starts and a choice outlines.
    [[nodiscard]] virtual QRectF panel() const { return QRectF(rect()); }
    /// The panel less its heading and margins.
    [[nodiscard]] QRectF body() const;
    /// One line of the key, counted from the bottom of the body.
    [[nodiscard]] QRectF footLine(int line) const;
    [[nodiscard]] QPen limitPen() const;
    void paintLimitKey(QPainter& painter, const QRectF& line, const QString& text) const;

    /// Makes the series anew: the data, the size, the theme or the highlight has changed.
    virtual void replot() = 0;
    virtual void paintBelow(QPainter& painter) const = 0;
    virtual void paintAbove(QPainter& painter) const = 0;
    [[nodiscard]] virtual QString bodyTipAt(QPoint place) const = 0;
    [[nodiscard]] virtual QString nameAt(QPoint /*place*/) const { return {}; }
    /// Calls replot() before the next paint, so that several changes cost one.
    void invalidatePlot();

    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    QChart* m_chart;
    QString m_title;
    QString m_subtitle;
    QString m_tip;
    QString m_highlighted;
    double m_scale = 1;
    bool m_chosen = false;
    bool m_plotStale = true;
};

} // namespace strideview

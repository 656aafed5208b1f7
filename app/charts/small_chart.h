#pragma once

#include <QWidget>

class QAbstractAxis;
class QAbstractSeries;
class QCategoryAxis;
class QChart;
class QLabel;

// Qt Charts is GPL-3.0-only and deprecated from Qt 6.10, so no other folder includes it.

namespace strideview {

/// A chart under a heading, in the window's theme.
class SmallChart : public QWidget {
    Q_OBJECT

public:
    [[nodiscard]] QString heading() const;

protected:
    /// Takes over the axes.
    SmallChart(QAbstractAxis* across, QAbstractAxis* up, QWidget* parent);

    void setHeading(const QString& text);
    void addSeries(QAbstractSeries* series);
    /// An axis with any labels at any places. Qt's own cannot hold every range of doubles.
    static QCategoryAxis* makeLabelledAxis();
    /// At even steps from 0 to `end`; empty ones are left out.
    void setLabels(QCategoryAxis& axis, const QStringList& labels, double end = 1);

    /// Called when the theme has changed. A constructor calls its own.
    virtual void restyleSeries() = 0;
    void changeEvent(QEvent* event) override;

private:
    void restyle();

    QLabel* m_heading;
    QChart* m_chart;
};

} // namespace strideview

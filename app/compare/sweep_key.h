#pragma once

#include "app/charts/plots.h"

#include <QWidget>

namespace strideview {

/// Names the lines of a sweep's charts, in one row.
class SweepKey : public QWidget {
    Q_OBJECT

public:
    explicit SweepKey(QWidget* parent = nullptr);

    void setLines(std::vector<PlotLine> lines);
    void setScale(double scale);

signals:
    /// With an empty name at none.
    void pointed(const QString& name);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// One for each line.
    [[nodiscard]] std::vector<QRectF> entries() const;
    [[nodiscard]] QFont nameFont() const;

    std::vector<PlotLine> m_lines;
    double m_scale = 1;
};

} // namespace strideview

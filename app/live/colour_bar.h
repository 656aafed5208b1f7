#pragma once

#include "core/matrix/statistics.h"
#include "kernels/paint.h"

#include <QWidget>

namespace strideview {

Rgba toRgba(const QColor& colour);
QColor toQColor(Rgba colour);

/// The key to the Live picture: the scale with its values, and the colours that are off it.
class ColourBar : public QWidget {
public:
    explicit ColourBar(QWidget* parent = nullptr);

    void setScale(ShadeRange range, bool magnitudes);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ShadeRange m_range;
    bool m_magnitudes = false;
};

} // namespace strideview

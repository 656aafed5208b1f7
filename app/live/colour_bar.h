#pragma once

#include "core/matrix/statistics.h"
#include "kernels/paint.h"

#include <QWidget>

namespace strideview {

Rgba toRgba(const QColor& colour);
QColor toQColor(Rgba colour);

/// The values at `count` even steps along a scale, with as few digits as tell them apart. A scale
/// of one value has it in the middle, and the others empty.
QStringList tickLabels(const Scale& scale, int count);

/// The key to a Live picture: the scale with its values, and the colours that are off it.
class ColourBar : public QWidget {
public:
    explicit ColourBar(QWidget* parent = nullptr);

    /// Linear viridis.
    void setScale(ShadeRange range, bool magnitudes);
    /// `quantity` says what the numbers are, if not plain values.
    void setScale(const Scale& scale, ColourMap map, const QString& quantity);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// Returns the width that it took, from the right.
    int paintSwatches(QPainter& painter) const;

    Scale m_scale;
    ColourMap m_map = ColourMap::Viridis;
    QString m_quantity;
};

} // namespace strideview

#pragma once

#include "app/style/theme.h"

#include <QRectF>
#include <functional>

class QPainter;

namespace strideview {

class Plan;

inline constexpr QSizeF legendSwatch(24, 15);

struct LegendEntry {
    QString text;
    /// Draws the sample, which may reach a few units beyond its rectangle.
    std::function<void(QPainter&, QRectF)> paint;
};

/// For those who set the key out themselves. `theme` must outlive them.
std::vector<LegendEntry> legendEntries(const Plan* plan, const Theme& theme);

/// The key to the picture, scaled down if `area` is narrow. A program's takes two lines, and leaves
/// out the marks that its trace has no use for. `plan` may be null.
void paintLegend(QPainter& painter, const QRectF& area, const Plan* plan, const Theme& theme);

double legendHeight(const Plan* plan);

} // namespace strideview

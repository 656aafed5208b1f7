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

/// Returns the entries for a plan, leaving out padding and findings if its trace has none. `plan`
/// may be null, and `theme` must outlive the entries.
std::vector<LegendEntry> legendEntries(const Plan* plan, const Theme& theme);

/// Paints the entries in one line or, if `area` is too narrow for that, in two. They are scaled
/// down if they still do not fit.
void paintLegend(QPainter& painter, const QRectF& area, const Plan* plan, const Theme& theme);

/// Returns the height that paintLegend() needs in an area of this width.
double legendHeight(const Plan* plan, double width);

} // namespace strideview

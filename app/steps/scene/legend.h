#pragma once

#include "app/steps/scene/legend_marks.h"
#include "app/style/theme.h"

#include <QRectF>
#include <functional>

class QPainter;

namespace strideview {

inline constexpr QSizeF legendSwatch(24, 15);

struct LegendEntry {
    QString text;
    /// Draws the sample, which may reach a few units beyond its rectangle.
    std::function<void(QPainter&, QRectF)> paint;
};

/// `theme` must outlive the entries.
std::vector<LegendEntry> legendEntries(const LegendMarks& marks, const Theme& theme);

/// Paints the entries in one line or, if `area` is too narrow and tall enough, in two. They are
/// scaled down if they still do not fit.
void paintLegend(QPainter& painter, const QRectF& area, const LegendMarks& marks,
                 const Theme& theme);

/// Returns the height that paintLegend() needs in an area of this width.
double legendHeight(const LegendMarks& marks, double width);

// The same three, for a legend that serves all the steps of a trace.

inline std::vector<LegendEntry> legendEntries(const Plan* plan, const Theme& theme) {
    return legendEntries(legendMarksOf(plan), theme);
}

inline void paintLegend(QPainter& painter, const QRectF& area, const Plan* plan,
                        const Theme& theme) {
    paintLegend(painter, area, legendMarksOf(plan), theme);
}

inline double legendHeight(const Plan* plan, double width) {
    return legendHeight(legendMarksOf(plan), width);
}

} // namespace strideview

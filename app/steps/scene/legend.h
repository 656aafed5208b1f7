#pragma once

#include "app/look/theme.h"

class QPainter;
class QRectF;

namespace strideview {

class Plan;

/// The key to the picture, scaled down if `area` is narrow. A program's takes two lines, and leaves
/// out the marks that its trace has no use for. `plan` may be null.
void paintLegend(QPainter& painter, const QRectF& area, const Plan* plan, const Theme& theme);

double legendHeight(const Plan* plan);

} // namespace strideview

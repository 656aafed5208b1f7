#pragma once

#include "app/steps/scene/scene.h"
#include "app/style/theme.h"

class QPainter;

// Paints what leads from one place to another: the arrow of a pointer, and the ribbon of a copy.

namespace strideview {

void paintArrow(QPainter& painter, const SceneArrow& arrow, const Theme& theme);
/// `divide` is the x coordinate at which the host panel meets the device panel.
void paintRibbon(QPainter& painter, const SceneRibbon& ribbon, double divide, const Theme& theme);

} // namespace strideview

#pragma once

#include "app/steps/scene/figure_layout.h"

namespace strideview {

/// Adds one figure to the scene: its cells, padding, tables, out-of-bounds bytes and text.
void addFigure(const SceneContext& context, const FigureLayout& layout);

} // namespace strideview

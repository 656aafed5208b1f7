#pragma once

#include "app/steps/scene/figure_layout.h"

namespace strideview {

/// Adds the figure's grid line by line: the cells of each open row with the row's label, the closed
/// slices, and the folds.
void addGridCells(const SceneContext& context, const FigureLayout& layout);

} // namespace strideview

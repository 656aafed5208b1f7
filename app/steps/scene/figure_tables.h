#pragma once

#include "app/steps/scene/figure_layout.h"

namespace strideview {

/// Adds the tables that point to the figure's rows or slices: their titles, their slots, and an
/// arrow from each slot.
void addTables(const SceneContext& context, const FigureLayout& layout);

} // namespace strideview

#pragma once

#include "app/steps/scene/figure_layout.h"

namespace strideview {

/// Adds a hatched cell wherever the finding on show reaches before or past one of the figure's
/// allocations. It is placed against the figure's cells, which must be in the scene already, from
/// the index `firstCell` on.
void addOverruns(const SceneContext& context, const FigureLayout& layout, std::size_t firstCell);

} // namespace strideview

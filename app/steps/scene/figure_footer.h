#pragma once

#include "app/steps/scene/figure_layout.h"

namespace strideview {

/// Adds up to two lines under a figure, whose cells in the scene are `cells`. They give the address
/// arithmetic of the selected cell; without one, what the finding on show has done to the figure;
/// and otherwise the figure's size and the kind of memory that it lies in.
void addFooter(const SceneContext& context, const FigureLayout& layout,
               std::span<const SceneCell> cells);

} // namespace strideview

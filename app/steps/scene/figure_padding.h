#pragma once

#include "app/steps/scene/figure_layout.h"

namespace strideview {

/// Adds the hatched padding to the right of pitched rows, and above them a ruler that gives the
/// width of the data and of the padding.
void addPadding(const SceneContext& context, const FigureLayout& layout);

/// Adds a cell over one row's padding if the finding on show, or the followed thread, reaches
/// into it.
void addHighlightedPadding(const SceneContext& context, const FigureLayout& layout,
                           const GridLine& row);

} // namespace strideview

#pragma once

#include "app/steps/scene/plan.h"

namespace strideview {

/// Puts every block of the trace into one figure, in the order in which the figures first appear.
std::vector<Figure> findFigures(const Trace& trace, const Progress& progress);

/// The block of the figure that is allocated first.
BlockId firstBlockOf(const Figure& figure);

} // namespace strideview

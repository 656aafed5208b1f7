#pragma once

#include "app/steps/scene/geometry.h"

namespace strideview {

/// With the figure's left edge and the top of its body at 0.
FigureFrame frameOf(const Plan& plan, const Figure& figure, const Detail& detail);

/// The width of a slot with room for an address and an arrow's dot.
double addressWidth(const Plan& plan);

} // namespace strideview

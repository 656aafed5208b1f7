#pragma once

#include "app/steps/scene/geometry.h"

namespace strideview {

/// Measures a figure and places its parts, with its left edge and the top of its cells at 0.
FigureFrame frameOf(const Plan& plan, const Figure& figure, const Detail& detail);

/// The width of a slot with room for an address and an arrow's dot.
double addressWidth(const Plan& plan);

} // namespace strideview

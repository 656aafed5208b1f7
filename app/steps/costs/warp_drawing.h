#pragma once

#include "app/steps/costs/costs_drawing.h"
#include "core/trace/launch.h"

namespace strideview {

/// Draws the example request of one of a launch's accesses: the 32 lanes, a line from each active
/// one to its sector or bank, and a sentence on what the request takes. `scale` stretches the lines
/// and the stacks of words, for a page that has more room than a tab.
CostsDrawing drawWarp(const Launch& launch, const AccessCosts& access, double width,
                      double scale = 1);

} // namespace strideview

#pragma once

#include "app/live/frames/live_frame.h"

class QPainter;

namespace strideview {

/// The width of a frame's padding, in cells.
double paddingCellsOf(const LiveFrame& frame);

/// What is drawn over a frame's pixels: its outline, padding and numbers, a ring around a flaw that
/// is too small to notice, and the selection.
void paintCellOverlay(QPainter& painter, const LiveFrame& frame,
                      const std::optional<CellIndex>& selected, double pixelRatio);

} // namespace strideview

#pragma once

#include "app/arrays/page.h"
#include "app/style/theme.h"

class QPainter;

namespace strideview {

/// Paints the indices above a pane's cells and left of them, as many as there is room for.
void paintRulers(QPainter& painter, const Pane& pane, const Theme& theme);

} // namespace strideview

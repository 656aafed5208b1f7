#pragma once

#include "app/arrays/page.h"
#include "app/style/theme.h"

class QPainter;

namespace strideview {

void paintPane(QPainter& painter, const Pane& pane, const Theme& theme);

/// Paints one mark over cells. A `readable` one leaves their numbers to be seen.
void paintMark(QPainter& painter, const QRectF& rect, MarkRole role, bool readable,
               const Theme& theme);

} // namespace strideview

#pragma once

#include "app/steps/scene/scene.h"
#include "app/style/theme.h"

class QPainter;

// Paints cells, padding and text. The picture and its legend both draw with these functions.

namespace strideview {

void paintLine(QPainter& painter, QPointF leftMiddle, const QString& text, const QFont& font);
void paintCell(QPainter& painter, const SceneCell& cell, const Theme& theme);
/// Paints the outline of a cell that is at fault or that the followed thread uses. The outline
/// overlaps the cell's neighbours, so this must come after all cells are painted.
void paintCellHighlights(QPainter& painter, const SceneCell& cell, const Theme& theme);
/// Paints a cross for an error and a triangle for a warning, ten units wide.
void paintSeverityIcon(QPainter& painter, QPointF centre, Severity severity, const Theme& theme);
void paintFlyingCell(QPainter& painter, const SceneCell& cell, const Theme& theme);
void paintPadding(QPainter& painter, const ScenePadding& padding, const Theme& theme);

} // namespace strideview

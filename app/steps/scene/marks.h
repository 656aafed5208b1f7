#pragma once

#include "app/steps/scene/scene.h"
#include "app/style/theme.h"

class QPainter;

// How each thing looks. The picture and its legend both draw with these.

namespace strideview {

void paintLine(QPainter& painter, QPointF leftMiddle, const QString& text, const QFont& font);
void paintCell(QPainter& painter, const SceneCell& cell, const Theme& theme);
/// What a finding and a thread add; it goes over the cell's neighbours too.
void paintCellMarks(QPainter& painter, const SceneCell& cell, const Theme& theme);
/// A cross for an error and a triangle for a warning, ten units wide.
void paintFindingMark(QPainter& painter, QPointF centre, Severity severity, const Theme& theme);
void paintFlyingCell(QPainter& painter, const SceneCell& cell, const Theme& theme);
void paintArrow(QPainter& painter, const SceneArrow& arrow, const Theme& theme);
void paintPadding(QPainter& painter, const ScenePadding& padding, const Theme& theme);
void paintRibbon(QPainter& painter, const SceneRibbon& ribbon, double divide, const Theme& theme);

} // namespace strideview

#pragma once

#include "app/steps/scene/scene.h"

#include <QFont>

namespace strideview {

const QFont& fontOf(TextLook look);
const QFont& fontOf(CellLook look);

/// Returns the width in scene units, including a margin of one unit on each side.
double textWidth(const QString& text, const QFont& font);
double widthOf(const QString& text, TextLook look);

/// The part of its rectangle that a text covers.
QRectF inkOf(const SceneText& text);

/// Returns the text, cut short with an ellipsis if it is wider than `width`.
QString fitted(const QString& text, const QFont& font, double width);

} // namespace strideview

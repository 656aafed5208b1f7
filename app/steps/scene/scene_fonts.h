#pragma once

#include "app/steps/scene/scene.h"

#include <QFont>

namespace strideview {

QFont fontOf(TextLook look);
QFont fontOf(CellLook look);

/// With a little to spare, in scene units.
double textWidth(const QString& text, const QFont& font);

} // namespace strideview

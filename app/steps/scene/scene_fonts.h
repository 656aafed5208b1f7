#pragma once

#include "app/steps/scene/scene.h"

#include <QFont>

namespace strideview {

const QFont& fontOf(TextLook look);
const QFont& fontOf(CellLook look);

/// With a little to spare, in scene units.
double textWidth(const QString& text, const QFont& font);

} // namespace strideview

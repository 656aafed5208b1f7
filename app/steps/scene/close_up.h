#pragma once

#include "app/steps/scene/scene.h"

// Finds the part of a scene that is worth showing in a picture too small for all of it.

namespace strideview {

/// Returns the bounds of the cells, padding and text that reach into `part`, or a null rectangle.
QRectF drawnBounds(const Scene& scene, const QRectF& part);

/// Returns the bounds of the highlighted cells within `part`, widened until neither side cuts
/// through a cell or a text. If nothing is highlighted, the result is that of drawnBounds().
QRectF closeUpOf(const Scene& scene, const QRectF& part);

} // namespace strideview

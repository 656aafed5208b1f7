#pragma once

#include "app/steps/scene/scene.h"

// Where a scene has ink, for pictures that have less room than all of it needs.

namespace strideview {

/// Around the cells, padding and text that reach into `part`. Null if there are none.
QRectF drawnBounds(const Scene& scene, const QRectF& part);

/// Around what the scene singles out within `part`, widened until neither side cuts through a cell
/// or a text. If nothing is singled out, it is drawnBounds.
QRectF closeUpOf(const Scene& scene, const QRectF& part);

} // namespace strideview

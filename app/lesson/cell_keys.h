#pragma once

#include "app/steps/scene/scene.h"

namespace strideview {

/// The cell that an arrow key leads to from the selected one, across blocks and sides. With none
/// selected, the first one in `visible`.
std::optional<BytePlace> cellTowards(const Plan& plan, const Scene& scene, const QRectF& visible,
                                     QPoint direction);

} // namespace strideview

#pragma once

#include "app/steps/scene/scene_context.h"

namespace strideview {

/// Adds the band's live pointer variables. An arrow leads to the title of a target in the band,
/// so the band's figures must be in the scene already.
void addPointerLines(const SceneContext& context, const Band& band, const BandFrame& frame);

} // namespace strideview

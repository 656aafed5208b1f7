#pragma once

#include "app/steps/scene/frame_state.h"
#include "app/steps/scene/geometry.h"
#include "app/steps/scene/scene.h"

namespace strideview {

/// Builds the picture of memory at `state`, whose step is `step`. Only the bands that reach into
/// `visible` or take part in the step are built, and only their unfolded cells are read.
Scene buildScene(const Plan& plan, const Geometry& geometry, const Step& step,
                 const FrameState& state, const QRectF& visible);

/// Returns the bands that hold Highlights::placesOfInterest(), the most important first.
std::vector<std::size_t> bandsOfInterest(const Plan& plan, const Step& step,
                                         const FrameState& state);

} // namespace strideview

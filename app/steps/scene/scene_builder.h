#pragma once

#include "app/steps/scene/frame_state.h"
#include "app/steps/scene/geometry.h"
#include "app/steps/scene/scene.h"

namespace strideview {

/// Memory at `state`, whose step is `step`. Only the bands that reach into `visible` or take part
/// in the step are built, and only their unfolded cells are read.
Scene buildScene(const Plan& plan, const Geometry& geometry, const Step& step,
                 const FrameState& state, const QRectF& visible);

/// The bands of what the picture singles out, the most wanted first.
std::vector<std::size_t> wantedBands(const Plan& plan, const Step& step, const FrameState& state);

/// The band that a step changes, if any.
std::optional<std::size_t> activeBand(const Plan& plan, const Step& step);

} // namespace strideview

#pragma once

#include "app/look/theme.h"
#include "app/steps/scene/frame_state.h"

#include <QImage>

namespace strideview {

/// A step as a page of its own: title, all of memory, the legend, the call with its caption, and
/// the finding on show.
QImage drawPicture(const Plan& plan, const FrameState& state, bool paddingToScale,
                   const Theme& theme);

/// Replaces the file whole or not at all.
void savePng(const QImage& image, const QString& path);

} // namespace strideview

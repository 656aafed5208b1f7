#pragma once

#include "app/steps/scene/frame_state.h"
#include "app/steps/scene/geometry.h"
#include "app/style/theme.h"

class QPainter;

// The host's and the device's panel as a still picture, which every export is built around.

namespace strideview {

/// The bands of a picture that are shown, one under the other.
struct Excerpt {
    struct Span {
        double top = 0;
        double bottom = 0;
    };
    std::vector<Span> spans;
    bool whole = true;

    /// With the panels' header.
    [[nodiscard]] double height() const;
};

/// All of the picture or, of a program's long one, the bands around the step's own.
Excerpt excerptAround(const Plan& plan, const Geometry& geometry, const Step& step,
                      const FrameState& state);

/// `bands` may be in any order.
Excerpt excerptOf(const Geometry& geometry, std::vector<std::size_t> bands);

/// What a picture keeps from its reader.
struct Veil {
    /// Values and addresses are blank, to be filled in.
    bool values = false;
    /// Memory is as it was before the step, to be predicted.
    bool effect = false;

    [[nodiscard]] bool hidesFinding() const { return values || effect; }
};

struct MemoryView {
    const Plan& plan;
    const Geometry& geometry;
    FrameState state;
    Excerpt excerpt;
    Veil veil;
};

/// The view's excerpt, less the room above and below that its step leaves empty.
Excerpt trimmedExcerpt(const MemoryView& view);

/// `area` is as tall as the excerpt, and at least as wide as the geometry.
void paintMemory(QPainter& painter, const QRectF& area, const MemoryView& view, const Theme& theme);

} // namespace strideview

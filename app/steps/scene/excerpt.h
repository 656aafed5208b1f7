#pragma once

#include "app/steps/scene/frame_state.h"
#include "app/steps/scene/geometry.h"
#include "app/steps/scene/legend_marks.h"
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

    /// Includes the strip that names the two panels.
    [[nodiscard]] double height() const;
};

/// Returns all of the picture or, if it is very long, the bands around the one that the step is
/// about.
Excerpt excerptAround(const Plan& plan, const Geometry& geometry, const Step& step,
                      const FrameState& state);

/// `bands` may be in any order.
Excerpt excerptOf(const Geometry& geometry, std::vector<std::size_t> bands);

/// What a worksheet leaves out of a picture, for the student to work out.
struct HiddenParts {
    /// Values and addresses are left blank, to be filled in.
    bool values = false;
    /// Memory is shown as it was before the step, so that the step's effect can be predicted.
    bool effect = false;

    [[nodiscard]] bool hidesFinding() const { return values || effect; }
};

struct MemoryView {
    const Plan& plan;
    const Geometry& geometry;
    FrameState state;
    Excerpt excerpt;
    HiddenParts hidden;
};

/// Returns the view's excerpt without the room above and below that is empty at its step.
Excerpt trimmedExcerpt(const MemoryView& view);

/// Returns what the legend of the view has to explain.
LegendMarks legendMarksIn(const MemoryView& view);

/// `area` is as tall as the excerpt, and at least as wide as the geometry.
void paintMemory(QPainter& painter, const QRectF& area, const MemoryView& view, const Theme& theme);

} // namespace strideview

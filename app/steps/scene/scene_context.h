#pragma once

#include "app/steps/scene/cell_reader.h"
#include "app/steps/scene/geometry.h"
#include "app/steps/scene/scene_fonts.h"

namespace strideview {

/// The scene that is being built, and the inputs that all of its figures share.
struct SceneContext {
    const Plan& plan;
    const Detail& detail;
    const FrameState& state;
    const Highlights& highlights;
    const CellReader& reader;
    Scene& scene;

    /// Adds a line of text, cut short with an ellipsis if it is wider than `rect`. Empty or
    /// invisible text is left out.
    void addText(QRectF rect, const QString& text, TextLook look, Qt::Alignment alignment,
                 double opacity) const {
        if (opacity > 0 && !text.isEmpty()) {
            scene.texts.push_back(
                {rect, fitted(text, fontOf(look), rect.width()), look, alignment, opacity});
        }
    }
};

} // namespace strideview

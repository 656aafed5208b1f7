#include "app/steps/scene/close_up.h"

#include "app/steps/scene/scene_fonts.h"

#include <algorithm>

namespace strideview {
namespace {

std::vector<QRectF> drawnIn(const Scene& scene, const QRectF& part) {
    std::vector<QRectF> drawn;
    const auto add = [&](const QRectF& rect, double opacity) {
        if (opacity > 0 && part.intersects(rect)) {
            drawn.push_back(rect);
        }
    };
    for (const SceneCell& cell : scene.cells) {
        add(cell.rect, cell.opacity);
    }
    for (const ScenePadding& padding : scene.paddings) {
        add(padding.rect, padding.opacity);
    }
    for (const SceneText& text : scene.texts) {
        add(inkOf(text), text.opacity);
    }
    return drawn;
}

QRectF singledOutIn(const Scene& scene, const QRectF& part) {
    QRectF bounds;
    for (const QRectF& outline : scene.outlines) {
        bounds |= outline & part;
    }
    for (const SceneCell& cell : scene.cells) {
        if (cell.blamed || cell.written || cell.look == CellLook::OutOfBounds) {
            bounds |= cell.rect & part;
        }
    }
    return bounds;
}

} // namespace

QRectF drawnBounds(const Scene& scene, const QRectF& part) {
    QRectF bounds;
    for (const QRectF& rect : drawnIn(scene, part)) {
        bounds |= rect;
    }
    return bounds;
}

QRectF closeUpOf(const Scene& scene, const QRectF& part) {
    // Things this close belong together. It is more than the gap between a row and its label, and
    // less than the length of an arrow.
    constexpr double reach = 12;
    QRectF bounds = singledOutIn(scene, part);
    if (bounds.isNull()) {
        return drawnBounds(scene, part);
    }
    std::vector<QRectF> rest = drawnIn(scene, part);
    const auto joins = [&bounds](const QRectF& rect) {
        const bool near =
            rect.left() < bounds.right() + reach && rect.right() > bounds.left() - reach;
        bounds |= near ? rect : QRectF();
        return near;
    };
    while (std::erase_if(rest, joins) > 0) {
    }
    return bounds;
}

} // namespace strideview

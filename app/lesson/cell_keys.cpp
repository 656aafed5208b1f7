#include "app/lesson/cell_keys.h"

#include <algorithm>
#include <cmath>

namespace strideview {

std::optional<BytePlace> cellTowards(const Plan& plan, const Scene& scene, const QRectF& visible,
                                     QPoint direction) {
    const auto selected = std::ranges::find(scene.cells, true, &SceneCell::selected);
    const bool fresh = selected == scene.cells.end();
    std::optional<BytePlace> best;
    double leastCost = 0;
    for (const SceneCell& cell : scene.cells) {
        if (cell.opacity == 0 || cell.place.block == noBlock ||
            plan.figureOf(cell.place.block) == nullptr ||
            !plan.formOf(cell.place.block).inCell(cell.place.offset)) {
            continue;
        }
        const QPointF way =
            cell.rect.center() - (fresh ? visible.topLeft() : selected->rect.center());
        const double along = QPointF::dotProduct(way, direction);
        const double aside = way.manhattanLength() - std::abs(along);
        // A cell in line is nearer than one that is a row or a column off.
        const double cost = fresh ? way.manhattanLength() : along + 20 * aside;
        if ((fresh ? visible.contains(cell.rect) : along > 4) && (!best || cost < leastCost)) {
            best = cell.place;
            leastCost = cost;
        }
    }
    return best;
}

} // namespace strideview

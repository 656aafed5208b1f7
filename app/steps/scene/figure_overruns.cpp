#include "app/steps/scene/figure_overruns.h"

namespace strideview {
namespace {

/// Returns the first or the last drawn row of an allocation, or a null rectangle if none is drawn.
QRectF outerRowOf(const Figure& figure, std::span<const SceneCell> cells, BlockId block,
                  bool first) {
    QRectF row;
    for (const SceneCell& cell : cells) {
        const bool hidesOthers = cell.look == CellLook::Fold && !figure.overrunsInRows(block);
        if (cell.place.block != block || cell.look == CellLook::OutOfBounds || hidesOthers) {
            continue;
        }
        if (cell.rect.top() == row.top()) {
            row |= cell.rect;
        } else if (!first || row.isNull()) {
            row = cell.rect;
        }
    }
    return row;
}

/// Returns nothing if the row that the overrun adjoins is folded away.
std::optional<QRectF> overrunRect(const FigureLayout& layout, std::span<const SceneCell> cells,
                                  const Overrun& overrun) {
    const Figure& figure = layout.figure();
    const FigureFrame& frame = layout.frame();
    const double gap = overrun.gapBytes > 0 ? metrics::allocationGap : 0;
    const bool table = figure.isTable(overrun.block);
    const bool inRows = figure.overrunsInRows(overrun.block);
    const QRectF edge = inRows && !table ? frame.body.adjusted(0, 0, frame.paddingWidth, 0)
                                         : outerRowOf(figure, cells, overrun.block, overrun.before);
    if (edge.isNull()) {
        return std::nullopt;
    }
    if (inRows) {
        const auto rows = static_cast<double>(overrun.rows(figure.rowBytes(overrun.block)));
        const double height = rows * metrics::cellHeight - (table ? frame.gap / 2 : 0);
        return QRectF(edge.left(), overrun.before ? edge.top() - height : edge.bottom() + gap,
                      edge.width(), height - gap);
    }
    const double right =
        figure.paddingBytes() > 0 ? frame.body.right() + frame.paddingWidth : edge.right();
    return QRectF(overrun.before ? edge.left() - metrics::overrunWidth : right + gap, edge.top(),
                  metrics::overrunWidth - gap, edge.height());
}

} // namespace

void addOverruns(const SceneContext& context, const FigureLayout& layout, std::size_t firstCell) {
    std::vector<SceneCell>& cells = context.scene.cells;
    for (const Overrun& overrun : context.highlights.overruns()) {
        if (context.plan.figureOf(overrun.block) != &layout.figure()) {
            continue;
        }
        if (const auto rect = overrunRect(layout, std::span(cells).subspan(firstCell), overrun)) {
            // The cell takes the offset just past the allocation, so that the outline of a copy
            // that runs over the end includes it.
            const std::size_t size = context.plan.trace().block(overrun.block).allocation.bytes;
            SceneCell cell{.rect = *rect,
                           .look = CellLook::OutOfBounds,
                           .place = {overrun.block, overrun.before ? tooLarge : size}};
            context.highlights.applyToOverrun(cell, overrun);
            cells.push_back(std::move(cell));
        }
    }
}

} // namespace strideview

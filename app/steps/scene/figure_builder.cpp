#include "app/steps/scene/figure_builder.h"

#include "app/steps/scene/figure_cells.h"
#include "app/steps/scene/figure_footer.h"
#include "app/steps/scene/figure_labels.h"
#include "app/steps/scene/figure_overruns.h"
#include "app/steps/scene/figure_padding.h"
#include "app/steps/scene/figure_tables.h"

namespace strideview {
namespace {

/// Outlines the room of a figure that the trace has not reached yet.
void addPlaceholder(const SceneContext& context, const FigureLayout& layout) {
    const QRectF rect = layout.frame().body.adjusted(0, 0, layout.frame().paddingWidth, 0);
    // A variable enters the trace when a call first sees it, and may have existed long before.
    const QString exact = "not allocated yet";
    const bool isExact = context.plan.trace().block(layout.figure().firstMember).allocatedByCall &&
                         textWidth(exact, fontOf(TextLook::Note)) < rect.width();
    context.scene.placeholders.push_back({rect, isExact ? exact : "still to come"});
}

} // namespace

void addFigure(const SceneContext& context, const FigureLayout& layout) {
    const Figure& figure = layout.figure();
    const std::size_t firstCell = context.scene.cells.size();
    if (context.reader.opacityOf(figure.firstBlock()) == 0) {
        addPlaceholder(context, layout);
    }
    addGridCells(context, layout);
    addPadding(context, layout);
    addColumnIndices(context, layout);
    addTables(context, layout);
    if (figure.titled() == figure.firstMember) {
        addTitle(context, layout, figure.firstMember, layout.frame().left, layout.opacity());
    }
    addOverruns(context, layout, firstCell);
    addFooter(context, layout, std::span(context.scene.cells).subspan(firstCell));
}

} // namespace strideview

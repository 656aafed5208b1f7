#include "app/steps/scene/figure_labels.h"

#include "app/steps/scene/names.h"
#include "core/base/text.h"
#include "core/trace/narration.h"

#include <algorithm>

namespace strideview {
namespace {

QString moreText(std::size_t count, const char* what, double width) {
    const QString number = QString::fromStdString(grouped(count));
    for (const QString& text : {QString("… %1 more %2%3").arg(number, what, count == 1 ? "" : "s"),
                                QString("… %1 more").arg(number)}) {
        if (textWidth(text, fontOf(CellLook::Fold)) + 4 <= width) {
            return text;
        }
    }
    return "⋮";
}

} // namespace

QString foldLabel(const Figure& figure, const GridLine& line, double width) {
    const auto [first, count, folded] = line.rows;
    const bool wholeMembers = line.wholeSlices || figure.grid.rank < 3;
    const bool everySlotHasMember = figure.blockCount == figure.members.size();
    if (wholeMembers && figure.kind == FigureKind::Table && !everySlotHasMember) {
        const auto hidden =
            std::span(figure.members)
                .subspan(first / figure.rowsPerMember, count / figure.rowsPerMember);
        const auto allocations =
            hidden.size() - static_cast<std::size_t>(std::ranges::count(hidden, noBlock));
        return allocations == 0 ? QString() : moreText(allocations, "allocation", width);
    }
    const bool ofAllocations = wholeMembers && figure.isGroup() && !figure.hasTable();
    return moreText(count / (line.wholeSlices ? figure.grid.rows : 1),
                    ofAllocations      ? "allocation"
                    : line.wholeSlices ? "slice"
                                       : "row",
                    width);
}

QString sliceLabel(const Plan& plan, const Figure& figure, std::size_t slice, BlockId block,
                   double width) {
    const QString name = QString::fromStdString(displayName(plan.trace(), block));
    const QFont& font = fontOf(CellLook::Slice);
    if (figure.ofCudaArrays()) {
        const QString layer = QString("layer %1").arg(slice % figure.form().shape.slices);
        const QString both = name + ", " + layer;
        return textWidth(both + " ?", font) + 4 <= width ? both : layer;
    }
    // Separate allocations are slices only if the trace says that they make up one matrix.
    return figure.isGroup() && !figure.matrix ? fitted(name, font, width - 16)
                                              : QString("slice %1").arg(slice);
}

void addRowLabel(const SceneContext& context, const FigureLayout& layout, const GridLine& line,
                 double opacity) {
    const Figure& figure = layout.figure();
    const FigureFrame& frame = layout.frame();
    const bool startsMember = line.rows.first % figure.rowsPerMember == 0;
    if (figure.hasTable() || (figure.isGroup() && !startsMember)) {
        return;
    }
    const bool withIndex = line.isRow() && frame.rowsIndexed;
    context.addText(
        {frame.left, line.rect.top(), frame.labelWidth - metrics::labelGap, line.rect.height()},
        rowLabel(context.plan, figure, line.rows.first, withIndex), TextLook::Label, Qt::AlignRight,
        opacity);
}

void addColumnIndices(const SceneContext& context, const FigureLayout& layout) {
    const Figure& figure = layout.figure();
    const std::vector<FoldEntry>& columns = layout.columns();
    const bool namesFields = figure.form().element->parts.size() > 1;
    for (std::size_t entry = 0; layout.frame().indexed && entry < columns.size(); ++entry) {
        const QString text = columnLabel(figure, columns[entry].first);
        // A field's name may be cut short. A number that is cut short would mislead, so one that
        // does not fit is left out.
        const bool fits = textWidth(text, fontOf(TextLook::Label)) <= layout.frame().cellWidth;
        if (!columns[entry].folded && (namesFields || fits)) {
            context.addText(layout.columnRect(entry, layout.band().indexTop, metrics::indexHeight),
                            text, TextLook::Label, Qt::AlignHCenter, layout.opacity());
        }
    }
}

void addTitle(const SceneContext& context, const FigureLayout& layout, BlockId block, double left,
              double opacity) {
    if (opacity > 0) {
        const QString title = titleOf(context.plan, block);
        const QRectF rect(left, layout.band().titleTop, textWidth(title, fontOf(TextLook::Title)),
                          metrics::lineHeight);
        context.scene.texts.push_back(
            {rect, title, TextLook::Title, Qt::AlignLeft, opacity, block});
    }
}

} // namespace strideview

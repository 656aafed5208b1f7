#include "app/steps/scene/figure_frame.h"

#include "app/steps/scene/fold.h"
#include "app/steps/scene/names.h"
#include "app/steps/scene/scene_fonts.h"
#include "app/steps/scene/wording.h"

#include <algorithm>

namespace strideview {
namespace {

using namespace metrics;

constexpr double arrowRoom = 40;
/// So few rows can be counted at a glance.
constexpr std::size_t mostRowsUnnumbered = 9;

double digitsWidth(std::size_t characters, CellLook look) {
    return textWidth(QString(static_cast<qsizetype>(characters), '0'), fontOf(look));
}

double times(std::size_t count, double length) {
    return static_cast<double>(count) * length;
}

FoldBudget budgetOf(const Figure& figure, const Detail& detail) {
    if (figure.isNeverFolded()) {
        return {largestUnfolded, largestUnfolded};
    }
    const auto opened = detail.opened.find(&figure);
    const FoldBudget least = opened != detail.opened.end() ? opened->second : FoldBudget();
    // Unlike the rows of a matrix, each field of a struct shows something new, so more are shown.
    constexpr std::size_t mostFields = 12;
    const bool ofFields = figure.kind == FigureKind::Table && figure.grid.rank < 3 &&
                          figure.blockCount < figure.members.size();
    const std::size_t rows = ofFields && figure.grid.rows <= mostFields
                                 ? mostFields
                                 : detail.rows - (figure.grid.slices > 1 ? 2 : 0);
    return {std::max({rows, least.rows, smallestFoldBudget}),
            std::max(detail.columns, least.columns)};
}

double bodyHeight(const Figure& figure, const FigureFrame& frame) {
    const std::size_t rows = std::min(figure.grid.rows, frame.rowBudget);
    const std::size_t closed = std::min(figure.grid.slices, slicesShown) - 1;
    const std::size_t members = figure.grid.rank < 3 ? rows : closed + 1;
    const double cells = times(rows, cellHeight) + times(closed, sliceHeight);
    return figure.isGroup()
               ? std::max(cells + times(members - 1, frame.gap), times(members, cellHeight))
               : cells;
}

/// Returns the width to keep free for the lines above and below a figure. The layouts of a declared
/// matrix are compared by those lines, so they must never be cut short. Any other figure's footer
/// has names of any length in it, and is cut to its panel.
double textRoom(const Plan& plan, const Figure& figure) {
    if (!figure.matrix) {
        return 0;
    }
    GridCell last{figure.grid.totalRows() - 1, figure.grid.columns - 1};
    if (figure.placeOf(last).block == noBlock) {
        last = plan.cellAt(figure, {figure.firstMember}).value();
    }
    const Arithmetic longest = arithmeticOf(plan, figure, last);
    const bool onDevice = plan.trace().block(figure.firstMember).onDevice();
    return std::max({widthOf(longest.formula, TextLook::Formula),
                     widthOf(longest.numbers, TextLook::Numbers),
                     widthOf(figureNote(plan, figure), TextLook::Note),
                     onDevice ? widthOf(costOf(plan.trace(), figure), TextLook::Note) : 0});
}

/// Returns the width of the widest label among the last `count` of `total` rows or columns. The
/// last ones have the longest indices.
template <class Label>
double widestOf(std::size_t total, std::size_t count, const Label& label) {
    constexpr std::size_t mostMeasured = 64;
    double widest = 0;
    for (std::size_t back = 1; back <= std::min({total, count, mostMeasured}); ++back) {
        widest = std::max(widest, widthOf(label(total - back), TextLook::Label));
    }
    return widest;
}

double labelWidth(const Plan& plan, const Figure& figure, bool withIndex) {
    if (!figure.hasTable()) {
        return widestOf(figure.grid.totalRows(), figure.form().element->parts.size(),
                        [&](std::size_t row) { return rowLabel(plan, figure, row, withIndex); });
    }
    double widest = 0;
    for (const BlockId table : {figure.table, figure.hostTable}) {
        if (table != noBlock) {
            const BlockForm& form = plan.formOf(table);
            widest =
                std::max(widest, widestOf(form.cells, form.element->parts.size(),
                                          [&](std::size_t slot) { return slotLabel(form, slot); }));
        }
    }
    return widest;
}

double cellWidth(const Plan& plan, const Figure& figure, double slotWidth, bool compact) {
    const ElementForm& element = *figure.form().element;
    const double digits = digitsWidth(figure.valueCharacters, CellLook::Value);
    double width = compact ? std::max(26.0, digits + 3) : std::max(42.0, digits + 8);
    if (compact) { // A column's index is left out if it does not fit.
        width = std::max(width, widthOf(QString::number(figure.grid.columns), TextLook::Label));
    }
    if (element.hasPointers) {
        width = std::max(width, figure.isList ? addressWidth(plan) : slotWidth);
    }
    if (element.parts.size() > 1 && !figure.isList) {
        constexpr double widestHeading = 76;
        const double heading =
            widestOf(figure.grid.columns, element.parts.size(),
                     [&](std::size_t column) { return columnLabel(figure, column); });
        width = std::max(width, std::min(heading + 4, widestHeading));
    }
    return width;
}

/// Places the cells and their table side by side, and returns the right edge of the two.
double placeAcross(const Figure& figure, FigureFrame& frame) {
    const double overrunLeft = figure.overrunRoom.left ? overrunWidth : 0;
    double right = 0;
    if (figure.hostTable != noBlock) {
        frame.body.moveLeft(overrunLeft);
        frame.tableLeft = frame.body.right() + frame.paddingWidth + arrowRoom;
        right =
            frame.tableLeft + (figure.table != noBlock ? frame.slotWidth + frame.labelWidth : 0);
    } else {
        frame.tableLeft = frame.labelWidth;
        frame.body.moveLeft(frame.labelWidth +
                            (figure.hasTable() ? frame.slotWidth + arrowRoom : overrunLeft));
        right =
            frame.body.right() + frame.paddingWidth + (figure.overrunRoom.right ? overrunWidth : 0);
    }
    return right;
}

} // namespace

double addressWidth(const Plan& plan) {
    return textWidth(QString::fromStdString(plan.shortAddress(0)), fontOf(CellLook::Pointer)) + 30;
}

FigureFrame frameOf(const Plan& plan, const Figure& figure, const Detail& detail) {
    FigureFrame frame;
    const double nameWidth = digitsWidth(figure.nameCharacters + 2, CellLook::Pointer);
    frame.slotWidth = std::max(addressWidth(plan), std::min(nameWidth, 116.0));
    const FoldBudget budget = budgetOf(figure, detail);
    const std::size_t columns = std::min(figure.grid.columns, budget.columns);
    frame.rowBudget = budget.rows;
    frame.columnBudget = budget.columns;
    // Columns that are shown beyond those that the room allows for are made narrow.
    const bool compact =
        figure.isCompact() || (columns > detail.columns && (detail.tight || columns > 8));
    frame.cellWidth = cellWidth(plan, figure, frame.slotWidth, compact);
    frame.gap = figure.kind == FigureKind::Chain                      ? linkGap
                : figure.isGroup() && figure.kind != FigureKind::Slab ? allocationGap
                                                                      : 0;
    frame.rowsIndexed = figure.grid.rows > std::min(budget.rows, mostRowsUnnumbered);
    frame.indexed = !figure.ragged && !figure.isList;

    if (figure.paddingBytes() > 0) {
        frame.paddingWidth = columns > 3 ? 104 : 160;
        if (detail.paddingToScale) {
            const double whole = times(columns, frame.cellWidth) + frame.paddingWidth;
            const double byteWidth = whole / static_cast<double>(figure.form().pitchBytes);
            frame.paddingWidth = times(figure.paddingBytes(), byteWidth);
            frame.cellWidth = (whole - frame.paddingWidth) / static_cast<double>(columns);
        }
    }
    frame.body = {0, 0, times(columns, frame.cellWidth), bodyHeight(figure, frame)};

    frame.labelWidth = labelWidth(plan, figure, frame.rowsIndexed) + labelGap;
    double right = placeAcross(figure, frame);
    if (figure.isList && figure.form().element->hasPointers) {
        right += shortArrowLength + std::max(nameWidth, 110.0);
    }
    const BlockId titled = figure.titled();
    const double title = titled == noBlock ? 0 : widthOf(titleOf(plan, titled), TextLook::Title);
    frame.gridWidth = right;
    frame.width = std::max({right, title, textRoom(plan, figure)});
    return frame;
}

} // namespace strideview

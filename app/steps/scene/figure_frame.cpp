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

double digitsWidth(std::size_t characters, CellLook look) {
    return textWidth(QString(static_cast<qsizetype>(characters), '0'), fontOf(look));
}

double times(std::size_t count, double length) {
    return static_cast<double>(count) * length;
}

std::size_t rowBudget(const Figure& figure, const Detail& detail) {
    // Fields differ from each other, so a few more of them are worth their room.
    constexpr std::size_t mostFields = 12;
    const bool ofFields = figure.listed ? figure.form().element->parts.size() > 1
                                        : figure.kind == FigureKind::Table &&
                                              figure.blockCount < figure.members.size();
    if (ofFields && figure.grid.rank < 3 && figure.grid.rows <= mostFields) {
        return mostFields;
    }
    return std::max(detail.rows - (figure.grid.slices > 1 ? 2 : 0), smallestFoldBudget);
}

double bodyHeight(const Figure& figure, const FigureFrame& frame) {
    const std::size_t rows = std::min(figure.grid.rows, frame.rowBudget);
    const std::size_t closed = std::min(figure.grid.slices, slicesShown) - 1;
    const std::size_t blocks = figure.grid.rank < 3 ? rows : closed + 1;
    const double cells = times(rows, cellHeight) + times(closed, sliceHeight);
    return figure.isFamily()
               ? std::max(cells + times(blocks - 1, frame.gap), times(blocks, cellHeight))
               : cells;
}

/// The width of the text below the figure. A program's is cut to its panel instead.
double textRoom(const Plan& plan, const Figure& figure) {
    if (plan.ofProgram()) {
        return 0;
    }
    GridCell last{figure.grid.totalRows() - 1, figure.grid.columns - 1};
    if (figure.placeOf(last).block == noBlock) {
        last = plan.cellAt(figure, {figure.lead}).value();
    }
    const Arithmetic longest = arithmeticOf(plan, figure, last);
    return std::max({widthOf(longest.formula, TextLook::Formula),
                     widthOf(longest.numbers, TextLook::Numbers),
                     widthOf(figureNote(plan, figure), TextLook::Note)});
}

/// The widest of the labels of the last `count` of `total` things.
template <class Label>
double widestOf(std::size_t total, std::size_t count, const Label& label) {
    constexpr std::size_t mostMeasured = 64;
    double widest = 0;
    for (std::size_t back = 1; back <= std::min({total, count, mostMeasured}); ++back) {
        widest = std::max(widest, widthOf(label(total - back), TextLook::Label));
    }
    return widest;
}

double labelWidth(const Plan& plan, const Figure& figure, std::size_t rowsShown) {
    if (!figure.hasTable()) {
        return widestOf(figure.grid.totalRows(), figure.form().element->parts.size(),
                        [&](std::size_t row) {
                            return rowLabel(plan, figure, row, figure.grid.rows > rowsShown);
                        });
    }
    double widest = 0;
    for (const BlockId table : {figure.table, figure.farTable}) {
        if (table != noBlock) {
            const BlockForm& form = plan.formOf(table);
            widest =
                std::max(widest, widestOf(form.cells, form.element->parts.size(),
                                          [&](std::size_t slot) { return slotLabel(form, slot); }));
        }
    }
    return widest;
}

double cellWidth(const Plan& plan, const Figure& figure, double slotWidth) {
    const ElementForm& element = *figure.form().element;
    const std::size_t digits = plan.ofProgram() ? figure.valueCharacters : plan.valueCharacters();
    double width = std::max(42.0, digitsWidth(digits, CellLook::Value) + 8);
    if (element.hasPointers) {
        width = std::max(width, figure.listed ? addressWidth(plan) : slotWidth);
    }
    if (element.parts.size() > 1 && !figure.listed) {
        constexpr double widestHeading = 76;
        const double heading =
            widestOf(figure.grid.columns, element.parts.size(),
                     [&](std::size_t column) { return columnLabel(figure, column); });
        width = std::max(width, std::min(heading + 4, widestHeading));
    }
    return width;
}

/// Sets the body and the table side by side, and returns the right edge of all that.
double placeAcross(const Plan& plan, const Figure& figure, FigureFrame& frame) {
    const double strayLeft = figure.strays.left ? strayWidth : 0;
    double right = 0;
    if (figure.farTable != noBlock) {
        frame.body.moveLeft(strayLeft);
        frame.tableLeft = frame.body.right() + frame.paddingWidth + arrowRoom;
        right =
            frame.tableLeft +
            (figure.table != noBlock || !plan.ofProgram() ? frame.slotWidth + frame.labelWidth : 0);
    } else {
        frame.tableLeft = frame.labelWidth;
        frame.body.moveLeft(frame.labelWidth +
                            (figure.hasTable() ? frame.slotWidth + arrowRoom : strayLeft));
        right = frame.body.right() + frame.paddingWidth + (figure.strays.right ? strayWidth : 0);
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
    frame.cellWidth = cellWidth(plan, figure, frame.slotWidth);
    frame.rowBudget = rowBudget(figure, detail);
    frame.gap = figure.kind == FigureKind::Chain                       ? linkGap
                : figure.isFamily() && figure.kind != FigureKind::Slab ? blockGap
                                                                       : 0;
    frame.indexed = !figure.ragged &&
                    (plan.ofProgram() ? !figure.listed : figure.grid.columns > detail.columns);

    const std::size_t columns = std::min(figure.grid.columns, detail.columns);
    if (figure.paddingBytes() > 0) {
        frame.paddingWidth = plan.ofProgram() && columns > 3 ? 104 : 160;
        if (detail.paddingToScale) {
            const double whole = times(columns, frame.cellWidth) + frame.paddingWidth;
            const double byteWidth = whole / static_cast<double>(figure.form().pitchBytes);
            frame.paddingWidth = times(figure.paddingBytes(), byteWidth);
            frame.cellWidth = (whole - frame.paddingWidth) / static_cast<double>(columns);
        }
    }
    frame.body = {0, 0, times(columns, frame.cellWidth), bodyHeight(figure, frame)};

    frame.labelWidth = labelWidth(plan, figure, frame.rowBudget) + labelGap;
    double right = placeAcross(plan, figure, frame);
    if (figure.listed && figure.form().element->hasPointers && plan.ofProgram()) {
        right += stubLength + std::max(nameWidth, 110.0);
    }
    const BlockId titled = figure.titled();
    const double title = titled == noBlock ? 0 : widthOf(titleOf(plan, titled), TextLook::Title);
    frame.width = std::max({right, title, textRoom(plan, figure)});
    return frame;
}

} // namespace strideview

#include "app/steps/scene/figure_cells.h"

#include "app/steps/scene/figure_labels.h"
#include "app/steps/scene/figure_padding.h"
#include "app/steps/scene/names.h"

namespace strideview {
namespace {

class GridBuilder {
public:
    GridBuilder(const SceneContext& context, const FigureLayout& layout)
        : m_context(context), m_layout(layout), m_figure(layout.figure()) {}

    void addLine(const GridLine& line) const {
        const double opacity = m_layout.opacityOf(line.rows);
        if (opacity == 0) {
            return;
        }
        if (line.isRow()) {
            addRow(line, opacity);
        } else {
            addClosedLine(line, opacity);
        }
    }

private:
    void addRow(const GridLine& line, double opacity) const;
    void addCell(const GridLine& line, GridCell at, QRectF rect) const;
    void addClosedLine(const GridLine& line, double opacity) const;
    void showTarget(SceneCell& cell, const GridLine& line, BytePlace target) const;
    void addArrowToName(const SceneCell& cell, BytePlace target) const;

    const SceneContext& m_context;
    const FigureLayout& m_layout;
    const Figure& m_figure;
};

void GridBuilder::addRow(const GridLine& line, double opacity) const {
    const std::size_t row = line.rows.first;
    const std::vector<FoldEntry> columns = m_layout.columnsOf(row);
    for (std::size_t entry = 0; entry < columns.size(); ++entry) {
        const auto [first, count, folded] = columns[entry];
        const QRectF rect = m_layout.columnRect(entry, line.rect.top(), line.rect.height());
        if (!folded) {
            addCell(line, {row, first}, rect);
            continue;
        }
        SceneCell cell{.rect = rect,
                       .look = CellLook::ColumnFold,
                       .text = "⋯",
                       .opacity = opacity,
                       .place = m_figure.placeOf({row, first + count / 2})};
        m_context.highlights.applyToBytes(cell, m_figure.placeOf({row, first}).offset,
                                          m_figure.placeOf({row, first + count - 1}).offset + 1);
        m_context.scene.cells.push_back(std::move(cell));
    }
    addHighlightedPadding(m_context, m_layout, line);
    addRowLabel(m_context, m_layout, line, opacity);
}

void GridBuilder::addCell(const GridLine& line, GridCell at, QRectF rect) const {
    const CellReader& reader = m_context.reader;
    std::vector<SceneCell>& cells = m_context.scene.cells;
    BytePlace target;
    SceneCell cell = reader.cell(m_figure.placeOf(at), rect, target);
    cell.selected = cell.selected || m_layout.selected() == at;
    if (cell.look == CellLook::Pointer || cell.look == CellLook::DanglingPointer) {
        showTarget(cell, line, target);
    }
    // Neighbouring cells merge into one if they hold parts of one copied address, or if they were
    // all copied from out of bounds.
    const bool sameAddress =
        cell.look == CellLook::MisplacedAddress && at.column > 0 &&
        reader.pointerCopiedTo(cells.back().place) == reader.pointerCopiedTo(cell.place);
    if (at.column > 0 && cells.back().look == cell.look &&
        (sameAddress || cell.look == CellLook::OutOfBounds)) {
        cells.back().rect |= rect;
        cells.back().selected = cells.back().selected || cell.selected;
        return;
    }
    cells.push_back(std::move(cell));
}

/// Adds a fold or a closed slice as one wide cell. Its place is a cell in the middle of what it
/// hides, so that a click on it opens the figure there.
void GridBuilder::addClosedLine(const GridLine& line, double opacity) const {
    const QRectF rect = line.rect.adjusted(0, 0, m_layout.frame().paddingWidth, 0);
    const std::size_t unit = line.wholeSlices ? m_figure.grid.rows : 1;
    const std::size_t middle = line.rows.first + line.rows.count / unit / 2 * unit;
    const BytePlace rowStart = m_figure.placeOf({middle, 0});
    SceneCell cell;
    if (line.rows.folded) {
        const BytePlace place = m_figure.placeOf({middle, m_layout.focus().column});
        cell = {.rect = rect,
                .look = CellLook::Fold,
                .text = foldLabel(m_figure, line, rect.width()),
                .opacity = opacity,
                .place = place.block == noBlock ? rowStart : place};
        if (cell.text.isEmpty()) {
            return;
        }
    } else {
        if (rowStart.block == noBlock) {
            return;
        }
        cell = m_context.reader.slice(
            sliceLabel(m_context.plan, m_figure, middle / unit, rowStart.block, rect.width()),
            rowStart, rect);
        addRowLabel(m_context, m_layout, line, opacity);
    }
    m_context.highlights.applyToRows(cell, m_figure, line.rows.first, line.rows.count);
    m_context.scene.cells.push_back(std::move(cell));
}

/// Shows where a pointer inside the grid leads: by an arrow where there is room for one, and
/// otherwise by writing the target's name into the cell.
void GridBuilder::showTarget(SceneCell& cell, const GridLine& line, BytePlace target) const {
    if (m_figure.isList) {
        addArrowToName(cell, target);
        return;
    }
    // Linked nodes have a gap between them, so an arrow can reach the node just above or below.
    for (const GridLine& other : m_layout.lines()) {
        const auto distance = &other - &line;
        if (m_figure.kind == FigureKind::Chain && std::abs(distance) == 1 && !other.rows.folded &&
            m_layout.opacityOf(other.rows) > 0 &&
            target == BytePlace{m_figure.members[other.rows.first]}) {
            const double x = distance > 0 ? cell.rect.right() - 8 : cell.rect.left() + 8;
            m_context.scene.arrows.push_back(
                {{x, cell.rect.center().y()},
                 {x, distance > 0 ? cell.rect.bottom() : cell.rect.top()},
                 {x, distance > 0 ? other.rect.top() : other.rect.bottom()},
                 m_context.reader.arrowLook(cell, target),
                 cell.opacity});
            return;
        }
    }
    m_context.reader.nameTarget(cell, target);
}

/// Adds a short arrow to the right of the cell, and the target's name at its tip.
void GridBuilder::addArrowToName(const SceneCell& cell, BytePlace target) const {
    const FigureFrame& frame = m_layout.frame();
    const QPointF exit(cell.rect.right(), cell.rect.center().y());
    const QPointF tip = exit + QPointF(metrics::shortArrowLength, 0);
    m_context.scene.arrows.push_back(
        {exit - QPointF(8, 0), exit, tip, m_context.reader.arrowLook(cell, target), cell.opacity});
    const double left = tip.x() + 2;
    m_context.addText({left, cell.rect.top(), frame.left + frame.width - left, cell.rect.height()},
                      target.block == noBlock
                          ? "unknown memory"
                          : targetName(m_context.plan, cell.place.block, target, true),
                      TextLook::Target, Qt::AlignLeft, cell.opacity);
}

} // namespace

void addGridCells(const SceneContext& context, const FigureLayout& layout) {
    const GridBuilder builder(context, layout);
    for (const GridLine& line : layout.lines()) {
        builder.addLine(line);
    }
}

} // namespace strideview

#include "app/steps/scene/figure_tables.h"

#include "app/steps/scene/figure_labels.h"
#include "app/steps/scene/names.h"

#include <algorithm>

namespace strideview {
namespace {

/// Adds one table of pointers or texture objects, slot by slot from the top.
class TableBuilder {
public:
    /// `pointsRight` is true if the table stands to the left of its rows.
    TableBuilder(const SceneContext& context, const FigureLayout& layout, BlockId table,
                 double left, bool pointsRight);

    void build();

private:
    void addTableTitle() const;
    void addPointerSlots();
    void addTextureSlots();
    void addFold(std::size_t first, std::size_t count);
    void addSlot(const GridLine& line);
    /// Returns the rectangle for a slot or a fold, and moves on to the one below.
    QRectF takeRect();

    const SceneContext& m_context;
    const FigureLayout& m_layout;
    const Figure& m_figure;
    const FigureFrame& m_frame;
    BlockId m_table;
    const BlockForm& m_form;
    bool m_pointsRight;
    QRectF m_nextRect;
};

TableBuilder::TableBuilder(const SceneContext& context, const FigureLayout& layout, BlockId table,
                           double left, bool pointsRight)
    : m_context(context),
      m_layout(layout),
      m_figure(layout.figure()),
      m_frame(layout.frame()),
      m_table(table),
      m_form(context.plan.formOf(table)),
      m_pointsRight(pointsRight) {
    // The slots touch, because a table is one allocation. A slot for a row is as tall as the row
    // and its gap, so that the arrows run level. Slots for slices are taller, so that the arrows
    // bend less.
    const QRectF& body = m_frame.body;
    if (m_figure.grid.rank < 3) {
        m_nextRect = {left, body.top() - m_frame.gap / 2, m_frame.slotWidth,
                      metrics::cellHeight + m_frame.gap};
    } else {
        const auto slices =
            static_cast<double>(std::min(m_figure.grid.slices, metrics::slicesShown));
        m_nextRect = {left, body.top(), m_frame.slotWidth,
                      std::min(body.height() / slices, 2 * metrics::cellHeight)};
    }
}

void TableBuilder::build() {
    addTableTitle();
    if (m_figure.ofCudaArrays()) {
        addTextureSlots();
    } else {
        addPointerSlots();
    }
}

void TableBuilder::addTableTitle() const {
    const double width = textWidth(titleOf(m_context.plan, m_table), fontOf(TextLook::Title));
    double left = m_frame.left;
    if (m_table == m_figure.hostTable) {
        left = m_nextRect.right() - width;
    } else if (!m_pointsRight) {
        left = std::max(left, std::min(m_nextRect.left(), m_frame.left + m_frame.width - width));
    }
    addTitle(m_context, m_layout, m_table, left, m_context.reader.opacityOf(m_table));
}

QRectF TableBuilder::takeRect() {
    return std::exchange(m_nextRect, m_nextRect.translated(0, m_nextRect.height()));
}

void TableBuilder::addPointerSlots() {
    const std::size_t rowsPerSlot = m_figure.rowsPerMember;
    for (const GridLine& line : m_layout.lines()) {
        if (line.rows.first % rowsPerSlot != 0) {
            continue; // Only the first row of the open slice has a slot.
        }
        const std::size_t first = line.rows.first / rowsPerSlot;
        if (first >= m_form.cells) {
            return; // The remaining rows belong to the figure's other table, which is longer.
        }
        if (line.rows.folded) {
            addFold(first, line.rows.count / rowsPerSlot);
        } else {
            addSlot(line);
        }
    }
}

/// A texture object reads a CUDA array of many layers, so its arrow ends at the first layer that is
/// on show. The slots of arrays with no layer on show share a fold.
void TableBuilder::addTextureSlots() {
    std::size_t next = 0;
    for (const GridLine& line : m_layout.lines()) {
        const std::size_t slot = line.rows.first / m_figure.rowsPerMember;
        if (line.rows.folded || slot < next || slot >= m_form.cells) {
            continue;
        }
        if (slot > next) {
            addFold(next, slot - next);
        }
        addSlot(line);
        next = slot + 1;
    }
}

void TableBuilder::addFold(std::size_t first, std::size_t count) {
    const std::size_t end = std::min(first + count, m_form.cells);
    SceneCell cell{.rect = takeRect(),
                   .look = CellLook::Fold,
                   .text = "⋮",
                   .opacity = m_context.reader.opacityOf(m_table),
                   .place = {m_table, m_form.offsetOf((first + end) / 2)}};
    m_context.highlights.applyToBytes(cell, m_form.offsetOf(first), m_form.offsetOf(end));
    m_context.scene.cells.push_back(std::move(cell));
}

void TableBuilder::addSlot(const GridLine& line) {
    const CellReader& reader = m_context.reader;
    const std::size_t slot = line.rows.first / m_figure.rowsPerMember;
    const QRectF rect = takeRect();
    BytePlace target;
    SceneCell& cell = m_context.scene.cells.emplace_back(
        reader.cell({m_table, m_form.offsetOf(slot)}, rect, target));
    m_context.addText(
        {m_pointsRight ? rect.left() - m_frame.labelWidth : rect.right() + metrics::labelGap,
         rect.top(), m_frame.labelWidth - metrics::labelGap, rect.height()},
        slotLabel(m_form, slot), TextLook::Label, m_pointsRight ? Qt::AlignRight : Qt::AlignLeft,
        cell.opacity);
    // A slot gets an arrow only while it points to the start of the row beside it.
    if (reader.opacityOf(target.block) == 0 ||
        target != m_figure.placeOf({slot * m_figure.rowsPerMember, 0})) {
        reader.nameTarget(cell, target);
        return;
    }
    const double rowRight =
        m_figure.ragged
            ? m_layout.columnRect(m_layout.columnsOf(line.rows.first).size(), 0, 0).left()
            : line.rect.right() + m_frame.paddingWidth;
    const QPointF exit(m_pointsRight ? rect.right() : rect.left(), rect.center().y());
    const QPointF tip(m_pointsRight ? line.rect.left() : rowRight, line.rect.center().y());
    m_context.scene.arrows.push_back({exit + QPointF(m_pointsRight ? -8 : 8, 0), exit, tip,
                                      reader.arrowLook(cell, target), cell.opacity});
}

} // namespace

void addTables(const SceneContext& context, const FigureLayout& layout) {
    const Figure& figure = layout.figure();
    const auto add = [&](BlockId table, double left, bool pointsRight) {
        if (context.reader.opacityOf(table) > 0) {
            TableBuilder(context, layout, table, left, pointsRight).build();
        }
    };
    add(figure.table, layout.frame().tableLeft, figure.hostTable == noBlock);
    add(figure.hostTable, layout.frame().hostTableLeft, true);
}

} // namespace strideview

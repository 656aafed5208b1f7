// A figure's tables, and the arrows or names that tell where its pointers lead.

#include "app/steps/scene/figure_builder.h"
#include "app/steps/scene/names.h"
#include "app/steps/scene/scene_fonts.h"

#include <algorithm>

namespace strideview {

using namespace metrics;

void FigureBuilder::addTable(BlockId table, double left, bool pointsRight) {
    const double opacity = m_context.reader.opacityOf(table);
    if (opacity == 0) {
        return;
    }
    const QString title = titleOf(m_context.plan, table);
    const double titleWidth = textWidth(title, fontOf(TextLook::Title));
    const double right = left + m_frame.slotWidth;
    double titleLeft = m_frame.left;
    if (table == m_figure.farTable) {
        titleLeft = right - titleWidth;
    } else if (!pointsRight) {
        titleLeft =
            std::max(m_frame.left, std::min(left, m_frame.left + m_frame.width - titleWidth));
    }
    addTitle(table, titleLeft, opacity);

    // Slots touch, being one block. For rows, each is as tall as a row and its gap, so that the
    // arrows run level; for slices they spread out, so that the arrows bend less.
    const bool ofRows = m_figure.grid.rank < 3;
    const double share =
        m_frame.body.height() / static_cast<double>(std::min(m_figure.grid.slices, slicesShown));
    const double height = ofRows ? cellHeight + m_frame.gap : std::min(share, 2 * cellHeight);
    const BlockForm& form = m_context.plan.formOf(table);
    const std::size_t rowsPerSlot = m_figure.rowsPerMember;
    QRectF rect(left, m_frame.body.top() - (ofRows ? m_frame.gap / 2 : 0), m_frame.slotWidth,
                height);
    if (m_figure.ofArrays()) {
        addTextureSlots(table, rect, pointsRight);
        return;
    }
    for (const Strip& strip : m_strips) {
        if (strip.rows.first % rowsPerSlot != 0) {
            continue; // a later row of the open slice
        }
        const std::size_t first = strip.rows.first / rowsPerSlot;
        if (first >= form.cells) {
            return; // the other table is longer
        }
        if (strip.rows.folded) {
            addSlotFold(table, rect, first, strip.rows.count / rowsPerSlot);
        } else {
            addSlot(table, strip, rect, pointsRight);
        }
        rect.translate(0, rect.height());
    }
}

/// A slot leads to many slices, so its arrow ends at the first of them that is on show. Arrays with
/// none on show share a fold.
void FigureBuilder::addTextureSlots(BlockId table, QRectF rect, bool pointsRight) {
    std::size_t next = 0;
    for (const Strip& strip : m_strips) {
        const std::size_t slot = strip.rows.first / m_figure.rowsPerMember;
        if (strip.rows.folded || slot < next || slot >= m_context.plan.formOf(table).cells) {
            continue;
        }
        if (slot > next) {
            addSlotFold(table, rect, next, slot - next);
            rect.translate(0, rect.height());
        }
        addSlot(table, strip, rect, pointsRight);
        rect.translate(0, rect.height());
        next = slot + 1;
    }
}

void FigureBuilder::addSlotFold(BlockId table, QRectF rect, std::size_t first, std::size_t count) {
    const BlockForm& form = m_context.plan.formOf(table);
    const std::size_t end = std::min(first + count, form.cells);
    SceneCell cell{rect,
                   CellLook::Fold,
                   "⋮",
                   0,
                   m_context.reader.opacityOf(table),
                   {table, form.offsetOf((first + end) / 2)}};
    m_context.highlights.mark(cell, form.offsetOf(first), form.offsetOf(end));
    m_context.scene.cells.push_back(std::move(cell));
}

void FigureBuilder::addSlot(BlockId table, const Strip& strip, QRectF rect, bool pointsRight) {
    const std::size_t slot = strip.rows.first / m_figure.rowsPerMember;
    const BlockForm& form = m_context.plan.formOf(table);
    BytePlace target;
    SceneCell& cell = m_context.scene.cells.emplace_back(
        m_context.reader.cell({table, form.offsetOf(slot)}, rect, target));
    addText({pointsRight ? rect.left() - m_frame.labelWidth : rect.right() + labelGap, rect.top(),
             m_frame.labelWidth - labelGap, rect.height()},
            slotLabel(form, slot), TextLook::Label, pointsRight ? Qt::AlignRight : Qt::AlignLeft,
            cell.opacity);
    if (m_context.reader.opacityOf(target.block) == 0 ||
        target != m_figure.placeOf({slot * m_figure.rowsPerMember, 0})) {
        m_context.reader.nameTarget(cell, target);
        return;
    }
    const double rowRight = m_figure.ragged
                                ? columnRect(columnsOf(strip.rows.first).size(), 0, 0).left()
                                : strip.rect.right() + m_frame.paddingWidth;
    const QPointF exit(pointsRight ? rect.right() : rect.left(), rect.center().y());
    const QPointF tip(pointsRight ? strip.rect.left() : rowRight, strip.rect.center().y());
    m_context.scene.arrows.push_back({exit + QPointF(pointsRight ? -8 : 8, 0), exit, tip,
                                      m_context.reader.arrowLook(cell, target), cell.opacity});
}

void FigureBuilder::explainPointer(SceneCell& cell, const Strip& strip, BytePlace target) {
    if (m_figure.listed && m_context.plan.ofProgram()) {
        addStub(cell, target);
        return;
    }
    // In a chain, an arrow crosses the gap to a neighbour.
    for (const Strip& other : m_strips) {
        const auto distance = &other - &strip;
        if (m_figure.kind == FigureKind::Chain && std::abs(distance) == 1 && !other.rows.folded &&
            opacityOfRows(other.rows) > 0 &&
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

void FigureBuilder::addStub(const SceneCell& cell, BytePlace target) {
    const QPointF exit(cell.rect.right(), cell.rect.center().y());
    m_context.scene.arrows.push_back({exit - QPointF(8, 0), exit, exit + QPointF(stubLength, 0),
                                      m_context.reader.arrowLook(cell, target), cell.opacity});
    const double left = exit.x() + stubLength + 2;
    addText({left, cell.rect.top(), m_frame.left + m_frame.width - left, cell.rect.height()},
            target.block == noBlock ? "no known block"
                                    : targetName(m_context.plan, cell.place.block, target, true),
            TextLook::Target, Qt::AlignLeft, cell.opacity);
}

} // namespace strideview

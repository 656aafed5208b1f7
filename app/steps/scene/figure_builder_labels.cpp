// A figure's title, and the text of its rows, columns and folds.

#include "app/steps/scene/figure_builder.h"
#include "app/steps/scene/names.h"
#include "app/steps/scene/scene_fonts.h"
#include "core/base/text.h"
#include "core/trace/narration.h"

#include <algorithm>

namespace strideview {

using namespace metrics;

namespace {

QString foldText(std::size_t count, const char* what, double width) {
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

QString FigureBuilder::hiddenText(const Strip& strip, double width) const {
    const auto [first, count, folded] = strip.rows;
    const bool wholeMembers = strip.wholeSlices || m_figure.grid.rank < 3;
    const bool everySlotLeads = m_figure.blockCount == m_figure.members.size();
    if (wholeMembers && m_figure.kind == FigureKind::Table && !everySlotLeads) {
        const auto hidden =
            std::span(m_figure.members)
                .subspan(first / m_figure.rowsPerMember, count / m_figure.rowsPerMember);
        const auto blocks =
            hidden.size() - static_cast<std::size_t>(std::ranges::count(hidden, noBlock));
        return blocks == 0 ? QString() : foldText(blocks, "block", width);
    }
    const bool ofBlocks = wholeMembers && m_figure.isFamily() && !m_figure.hasTable();
    return foldText(count / (strip.wholeSlices ? m_figure.grid.rows : 1),
                    ofBlocks            ? "block"
                    : strip.wholeSlices ? "slice"
                                        : "row",
                    width);
}

QString FigureBuilder::sliceName(std::size_t slice, BlockId block, double width) const {
    const QString name = QString::fromStdString(displayName(m_context.plan.trace(), block));
    const QFont& font = fontOf(CellLook::Slice);
    if (m_figure.ofArrays()) {
        const QString layer = QString("layer %1").arg(slice % m_figure.form().shape.slices);
        const QString both = name + ", " + layer;
        return textWidth(both + " ?", font) + 4 <= width ? both : layer;
    }
    return m_context.plan.ofProgram() && m_figure.isFamily() ? fitted(name, font, width - 16)
                                                             : QString("slice %1").arg(slice);
}

void FigureBuilder::addRowLabel(const Strip& strip, bool withIndex, double opacity) {
    const bool startsBlock = strip.rows.first % m_figure.rowsPerMember == 0;
    if (!m_figure.hasTable() && (startsBlock || !m_figure.isFamily())) {
        addText(
            {m_frame.left, strip.rect.top(), m_frame.labelWidth - labelGap, strip.rect.height()},
            rowLabel(m_context.plan, m_figure, strip.rows.first, withIndex), TextLook::Label,
            Qt::AlignRight, opacity);
    }
}

void FigureBuilder::addColumnIndices() {
    for (std::size_t entry = 0; m_frame.indexed && entry < m_columns.size(); ++entry) {
        const QString text = columnLabel(m_figure, m_columns[entry].first);
        // A name may be cut short; a number may not.
        const bool named = m_figure.form().element->parts.size() > 1;
        if (!m_columns[entry].folded &&
            (named || textWidth(text, fontOf(TextLook::Label)) <= m_frame.cellWidth)) {
            addText(columnRect(entry, m_band.indexTop, indexHeight), text, TextLook::Label,
                    Qt::AlignHCenter, m_opacity);
        }
    }
}

void FigureBuilder::addTitle(BlockId block, double left, double opacity) {
    if (opacity > 0) {
        const QString title = titleOf(m_context.plan, block);
        const QRectF rect(left, m_band.titleTop, textWidth(title, fontOf(TextLook::Title)),
                          lineHeight);
        m_context.scene.texts.push_back(
            {rect, title, TextLook::Title, Qt::AlignLeft, opacity, block});
    }
}

void FigureBuilder::addText(QRectF rect, const QString& text, TextLook look,
                            Qt::Alignment alignment, double opacity) {
    if (opacity > 0 && !text.isEmpty()) {
        // The geometry of the built-in layouts has room for all their text.
        m_context.scene.texts.push_back(
            {rect, m_context.plan.ofProgram() ? fitted(text, fontOf(look), rect.width()) : text,
             look, alignment, opacity});
    }
}

} // namespace strideview

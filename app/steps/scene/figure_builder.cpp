#include "app/steps/scene/figure_builder.h"

#include "app/steps/scene/figures.h"
#include "app/steps/scene/scene_fonts.h"
#include "app/steps/scene/wording.h"
#include "core/base/text.h"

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

FigureBuilder::FigureBuilder(const SceneContext& context, const Figure& figure,
                             const BandFrame& band, const FigureFrame& frame, GridCell focus)
    : m_context(context),
      m_figure(figure),
      m_band(band),
      m_frame(frame),
      m_focus{std::min(focus.row, figure.grid.totalRows() - 1),
              std::min(focus.column, figure.grid.columns - 1)},
      m_selected(context.state.selection ? context.plan.twinOf(figure, *context.state.selection)
                                         : std::nullopt),
      m_opacity(opacityOfRows({0, figure.grid.totalRows()})),
      m_columns(fold(figure.grid.columns, context.detail.columns, m_focus.column)) {}

void FigureBuilder::build() {
    if (m_context.reader.opacityOf(firstBlockOf(m_figure)) == 0) {
        m_context.scene.vacancies.push_back(m_frame.body.adjusted(0, 0, m_frame.paddingWidth, 0));
    }
    layOutStrips();
    for (const Strip& strip : m_strips) {
        if (strip.wholeSlices || strip.rows.folded) {
            addClosed(strip);
        } else {
            addRow(strip);
        }
    }
    addPadding();
    addColumnIndices();
    addTable(m_figure.table, m_frame.tableLeft, m_figure.farTable == noBlock);
    addTable(m_figure.farTable, m_frame.farTableLeft, true);
    if (!m_figure.isFamily()) {
        addText({m_frame.left, m_band.titleTop, m_frame.width, lineHeight},
                titleOf(m_context.plan.trace(), m_figure.members.front()), TextLook::Title,
                Qt::AlignLeft, m_opacity);
    }
    addFooter();
}

void FigureBuilder::layOutStrips() {
    const Shape& grid = m_figure.grid;
    const double gap = m_figure.isFamily() ? blockGap : 0;
    const bool rowsAreBlocks = grid.rank < 3;
    double top = m_frame.body.top();
    const auto add = [&](FoldEntry rows, bool wholeSlices, double height) {
        m_strips.push_back(
            {rows, wholeSlices, {m_frame.body.left(), top, m_frame.body.width(), height}});
        top += height;
    };
    const std::size_t open = m_focus.row / grid.rows;
    for (const FoldEntry& slices : fold(grid.slices, slicesShown, open)) {
        if (slices.first != open) {
            add({slices.first * grid.rows, slices.count * grid.rows, slices.folded}, true,
                sliceHeight);
        } else {
            for (FoldEntry rows : fold(grid.rows, m_frame.rowBudget, m_focus.row % grid.rows)) {
                rows.first += open * grid.rows;
                add(rows, false, cellHeight);
                top += rowsAreBlocks ? gap : 0;
            }
        }
        top += gap;
    }
}

double FigureBuilder::opacityOfRows(const FoldEntry& rows) const {
    // Blocks come and go in order, so a run is as visible as one of its ends.
    const auto opacityOfRow = [this](std::size_t row) {
        return m_context.reader.opacityOf(m_figure.placeOf({row, 0}).block);
    };
    return std::max(opacityOfRow(rows.first), opacityOfRow(rows.first + rows.count - 1));
}

QRectF FigureBuilder::columnRect(std::size_t entry, double top, double height) const {
    return {m_frame.body.left() + static_cast<double>(entry) * m_frame.cellWidth, top,
            m_frame.cellWidth, height};
}

void FigureBuilder::addRow(const Strip& strip) {
    const double opacity = opacityOfRows(strip.rows);
    if (opacity == 0) {
        return;
    }
    for (std::size_t entry = 0; entry < m_columns.size(); ++entry) {
        const FoldEntry& columns = m_columns[entry];
        const GridCell at{strip.rows.first, columns.first + columns.count / 2};
        const BytePlace place = m_figure.placeOf(at);
        const QRectF rect = columnRect(entry, strip.rect.top(), strip.rect.height());
        BlockId target = noBlock;
        SceneCell cell = columns.folded ? SceneCell{rect, CellLook::Fold, "⋯", 0, opacity, place}
                         : m_figure.pointers ? m_context.reader.pointer(place, rect, target)
                                             : m_context.reader.value(m_figure, place, rect);
        cell.selected = !columns.folded && m_selected == at;
        m_context.scene.cells.push_back(std::move(cell));
    }
    if (!m_figure.isFamily()) {
        addText({m_frame.left, strip.rect.top(), m_frame.labelWidth - labelGap, cellHeight},
                rowLabel(m_figure, strip.rows.first, m_figure.grid.rows > m_frame.rowBudget),
                TextLook::Label, Qt::AlignRight, opacity);
    }
}

void FigureBuilder::addClosed(const Strip& strip) {
    const double opacity = opacityOfRows(strip.rows);
    if (opacity == 0) {
        return;
    }
    const QRectF rect = strip.rect.adjusted(0, 0, m_frame.paddingWidth, 0);
    const std::size_t unit = strip.wholeSlices ? m_figure.grid.rows : 1;
    const std::size_t count = strip.rows.count / unit;
    if (strip.rows.folded) {
        m_context.scene.cells.push_back(
            {rect, CellLook::Fold,
             foldText(count, strip.wholeSlices ? "slice" : "row", rect.width()), 0, opacity,
             m_figure.placeOf({strip.rows.first + count / 2 * unit, m_focus.column})});
        return;
    }
    m_context.scene.cells.push_back(m_context.reader.slice(
        m_figure, strip.rows.first / unit, m_figure.placeOf({strip.rows.first, 0}), rect));
    if (!m_figure.isFamily()) {
        addText({m_frame.left, rect.top(), m_frame.labelWidth - labelGap, sliceHeight},
                rowLabel(m_figure, strip.rows.first, false), TextLook::Label, Qt::AlignRight,
                opacity);
    }
}

void FigureBuilder::addPadding() {
    if (m_frame.paddingWidth == 0 || m_opacity == 0) {
        return;
    }
    const QRectF& body = m_frame.body;
    std::vector<ScenePadding>& paddings = m_context.scene.paddings;
    bool joins = false;
    for (const Strip& strip : m_strips) {
        const bool isRow = !strip.wholeSlices && !strip.rows.folded;
        if (isRow && joins) {
            paddings.back().rect.setBottom(strip.rect.bottom());
            ++paddings.back().rows;
        } else if (isRow) {
            paddings.push_back({{body.right(), strip.rect.top(), m_frame.paddingWidth, cellHeight},
                                1,
                                !m_context.detail.paddingToScale,
                                m_opacity});
        }
        joins = isRow;
    }

    const double bracketTop = m_band.rulerTop + rulerHeight - 6;
    m_context.scene.brackets.push_back({{body.left(), bracketTop, body.width(), 4}, m_opacity});
    m_context.scene.brackets.push_back(
        {{body.right(), bracketTop, m_frame.paddingWidth, 4}, m_opacity});
    // Each measure is centred on its span, and gives way where the span is too short for it.
    const auto measure = [&](const char* what, std::size_t bytes, double centre, double least,
                             double most) {
        const QString text = QString("%1 %2").arg(what, QString::fromStdString(byteSize(bytes)));
        const double width = textWidth(text, fontOf(TextLook::Label));
        const double left = std::max(least, std::min(centre - width / 2, most - width));
        addText({left, m_band.rulerTop, width, rulerHeight - 7}, text, TextLook::Label,
                Qt::AlignLeft, m_opacity);
        return QRectF(left, 0, width, 0);
    };
    const double right = body.right() + m_frame.paddingWidth;
    const QRectF first =
        measure("width", m_figure.widthBytes(), body.center().x(), m_frame.left, right - 130);
    measure("padding", m_figure.paddingBytes(), (body.right() + right) / 2, first.right() + 8,
            right);
}

void FigureBuilder::addColumnIndices() {
    if (m_figure.grid.columns <= m_context.detail.columns) {
        return;
    }
    for (std::size_t entry = 0; entry < m_columns.size(); ++entry) {
        const QString text = QString::number(m_columns[entry].first);
        if (!m_columns[entry].folded &&
            textWidth(text, fontOf(TextLook::Label)) <= m_frame.cellWidth) {
            addText(columnRect(entry, m_frame.body.top() - indexHeight - 1, indexHeight), text,
                    TextLook::Label, Qt::AlignHCenter, m_opacity);
        }
    }
}

void FigureBuilder::addTable(BlockId table, double left, bool pointsRight) {
    const double opacity = m_context.reader.opacityOf(table);
    if (opacity == 0) {
        return;
    }
    const QString title = titleOf(m_context.plan.trace(), table);
    const double titleWidth = textWidth(title, fontOf(TextLook::Title));
    const double right = left + m_frame.slotWidth;
    double titleLeft = m_frame.left;
    if (table == m_figure.farTable) {
        titleLeft = right - titleWidth;
    } else if (!pointsRight) {
        titleLeft =
            std::max(m_frame.left, std::min(left, m_frame.left + m_frame.width - titleWidth));
    }
    addText({titleLeft, m_band.titleTop, titleWidth, lineHeight}, title, TextLook::Title,
            Qt::AlignLeft, opacity);

    // Slots touch, being one block. For rows, each is as tall as a row and its gap, so that the
    // arrows run level; for slices they spread out, so that the arrows bend less.
    const bool ofRows = m_figure.grid.rank < 3;
    const double share =
        m_frame.body.height() / static_cast<double>(std::min(m_figure.grid.slices, slicesShown));
    const double height = ofRows ? cellHeight + blockGap : std::min(share, 2 * cellHeight);
    const std::size_t rowsPerSlot = m_figure.rowsPerMember;
    QRectF rect(left, m_frame.body.top() - (ofRows ? blockGap / 2 : 0), m_frame.slotWidth, height);
    for (const Strip& strip : m_strips) {
        if (strip.rows.first % rowsPerSlot != 0) {
            continue; // a later row of the open slice
        }
        if (strip.rows.folded) {
            const std::size_t middle = (strip.rows.first + strip.rows.count / 2) / rowsPerSlot;
            m_context.scene.cells.push_back(
                {rect, CellLook::Fold, "⋮", 0, opacity, {table, middle * sizeof(Address)}});
        } else {
            addSlot(table, strip, rect, pointsRight);
        }
        rect.translate(0, rect.height());
    }
}

void FigureBuilder::addSlot(BlockId table, const Strip& strip, QRectF rect, bool pointsRight) {
    const std::size_t slot = strip.rows.first / m_figure.rowsPerMember;
    BlockId target = noBlock;
    const SceneCell& cell = m_context.scene.cells.emplace_back(
        m_context.reader.pointer({table, slot * sizeof(Address)}, rect, target));
    addText({pointsRight ? rect.left() - m_frame.labelWidth : rect.right() + labelGap, rect.top(),
             m_frame.labelWidth - labelGap, rect.height()},
            QString("[%1]").arg(slot), TextLook::Label,
            pointsRight ? Qt::AlignRight : Qt::AlignLeft, cell.opacity);
    if (target == noBlock || target != m_figure.members[slot]) {
        return;
    }
    const QPointF exit(pointsRight ? rect.right() : rect.left(), rect.center().y());
    const QPointF tip(pointsRight ? strip.rect.left() : strip.rect.right() + m_frame.paddingWidth,
                      strip.rect.center().y());
    const ArrowLook live =
        table == m_figure.farTable ? ArrowLook::AcrossSides : ArrowLook::WithinSide;
    m_context.scene.arrows.push_back(
        {exit + QPointF(pointsRight ? -8 : 8, 0), exit, tip,
         cell.look == CellLook::DanglingPointer ? ArrowLook::Dangling : live, cell.opacity});
}

void FigureBuilder::addFooter() {
    QRectF line(m_frame.left, m_band.footerTop, m_frame.width, lineHeight);
    const double opacity = m_selected ? opacityOfRows({m_selected->row}) : 0;
    if (m_selected && opacity > 0) {
        const Arithmetic arithmetic = arithmeticOf(m_context.plan, m_figure, *m_selected);
        addText(line, arithmetic.formula, TextLook::Formula, Qt::AlignLeft, opacity);
        line.translate(0, lineHeight);
        addText(line, arithmetic.numbers, TextLook::Numbers, Qt::AlignLeft, opacity);
    } else if (m_figure.isFamily()) {
        const QString note = familyNote(m_context.plan.trace(), m_figure);
        line.setLeft(
            std::min(m_frame.body.left(), line.right() - textWidth(note, fontOf(TextLook::Note))));
        addText(line, note, TextLook::Note, Qt::AlignLeft, m_opacity);
    }
}

void FigureBuilder::addText(QRectF rect, const QString& text, TextLook look,
                            Qt::Alignment alignment, double opacity) {
    if (opacity > 0) {
        m_context.scene.texts.push_back({rect, text, look, alignment, opacity});
    }
}

} // namespace strideview

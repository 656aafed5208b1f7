#include "app/steps/scene/figure_builder.h"

#include "app/steps/scene/scene_fonts.h"
#include "core/base/text.h"

#include <algorithm>

namespace strideview {

using namespace metrics;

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
      m_opacity(
          std::max(opacityOfRows({0, figure.grid.totalRows()}), opacityOfRows({m_focus.row}))),
      m_columns(fold(figure.grid.columns, context.detail.columns, m_focus.column)),
      m_firstCell(context.scene.cells.size()) {}

void FigureBuilder::build() {
    if (m_context.reader.opacityOf(m_figure.firstBlock()) == 0) {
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
    if (m_figure.titled() == m_figure.lead) {
        addTitle(m_figure.lead, m_frame.left, m_opacity);
    }
    for (const Overrun& overrun : m_context.highlights.overruns()) {
        if (m_context.plan.figureOf(overrun.block) == &m_figure) {
            addOverrun(overrun);
        }
    }
    noteMisplacedAddresses();
    addFooter();
}

void FigureBuilder::layOutStrips() {
    const Shape& grid = m_figure.grid;
    const double gap = m_frame.gap;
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
    const auto opacityOfRow = [&](std::size_t row) {
        const BlockId member = m_figure.members[row / m_figure.rowsPerMember];
        const bool several = rows.count > m_figure.rowsPerMember;
        return m_context.reader.opacityOf(member == noBlock && several ? m_figure.lead : member);
    };
    return std::max(opacityOfRow(rows.first), opacityOfRow(rows.first + rows.count - 1));
}

QRectF FigureBuilder::columnRect(std::size_t entry, double top, double height) const {
    return {m_frame.body.left() + static_cast<double>(entry) * m_frame.cellWidth, top,
            m_frame.cellWidth, height};
}

std::vector<FoldEntry> FigureBuilder::columnsOf(std::size_t row) const {
    const std::size_t length = m_figure.columnsOf(row);
    if (m_figure.ragged) {
        return fold(length, m_context.detail.columns, row == m_focus.row ? m_focus.column : 0);
    }
    std::vector<FoldEntry> columns = m_columns;
    std::erase_if(columns, [length](const FoldEntry& entry) { return entry.first >= length; });
    if (!columns.empty()) {
        columns.back().count = std::min(columns.back().count, length - columns.back().first);
    }
    return columns;
}

void FigureBuilder::addRow(const Strip& strip) {
    const double opacity = opacityOfRows(strip.rows);
    if (opacity == 0) {
        return;
    }
    const std::size_t row = strip.rows.first;
    const std::vector<FoldEntry> columns = columnsOf(row);
    for (std::size_t entry = 0; entry < columns.size(); ++entry) {
        const auto [first, count, folded] = columns[entry];
        const QRectF rect = columnRect(entry, strip.rect.top(), strip.rect.height());
        if (!folded) {
            addCell(strip, {row, first}, rect);
            continue;
        }
        SceneCell cell{rect,    CellLook::ColumnFold,
                       "⋯",     0,
                       opacity, m_figure.placeOf({row, first + count / 2})};
        m_context.highlights.mark(cell, m_figure.placeOf({row, first}).offset,
                                  m_figure.placeOf({row, first + count - 1}).offset + 1);
        m_context.scene.cells.push_back(std::move(cell));
    }
    addTouchedPadding(strip);
    addRowLabel(strip, m_figure.grid.rows > m_frame.rowBudget, opacity);
}

void FigureBuilder::addCell(const Strip& strip, GridCell at, QRectF rect) {
    const CellReader& reader = m_context.reader;
    std::vector<SceneCell>& cells = m_context.scene.cells;
    BytePlace target;
    SceneCell cell = reader.cell(m_figure.placeOf(at), rect, target);
    cell.selected = cell.selected || m_selected == at;
    if (cell.look == CellLook::Pointer || cell.look == CellLook::DanglingPointer) {
        explainPointer(cell, strip, target);
    }
    // The cells that share one address are drawn as one, and so is a run from out of bounds.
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

void FigureBuilder::addClosed(const Strip& strip) {
    const double opacity = opacityOfRows(strip.rows);
    if (opacity == 0) {
        return;
    }
    const QRectF rect = strip.rect.adjusted(0, 0, m_frame.paddingWidth, 0);
    const std::size_t unit = strip.wholeSlices ? m_figure.grid.rows : 1;
    const std::size_t count = strip.rows.count / unit;
    const std::size_t middle = strip.rows.first + count / 2 * unit;
    SceneCell cell;
    if (strip.rows.folded) {
        const BytePlace place = m_figure.placeOf({middle, m_focus.column});
        const QString text = hiddenText(strip, rect.width());
        if (text.isEmpty()) {
            return;
        }
        cell = {rect,    CellLook::Fold,
                text,    0,
                opacity, place.block == noBlock ? m_figure.placeOf({middle, 0}) : place};
    } else {
        const BytePlace place = m_figure.placeOf({middle, 0});
        if (place.block == noBlock) {
            return;
        }
        cell = m_context.reader.slice(sliceName(middle / unit, place.block, rect.width()), place,
                                      rect);
        addRowLabel(strip, false, opacity);
    }
    m_context.highlights.markRows(cell, m_figure, strip.rows.first, strip.rows.count);
    m_context.scene.cells.push_back(std::move(cell));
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
    const QRectF first = measure("width", m_figure.form().widthBytes(), body.center().x(),
                                 m_frame.left, right - 130);
    measure("padding", m_figure.paddingBytes(), (body.right() + right) / 2, first.right() + 8,
            right);
}

} // namespace strideview

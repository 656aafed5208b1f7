#include "app/steps/scene/figure_layout.h"

#include <algorithm>

namespace strideview {

FigureLayout::FigureLayout(const SceneContext& context, const Figure& figure, const BandFrame& band,
                           const FigureFrame& frame, GridCell focus)
    : m_reader(context.reader),
      m_figure(figure),
      m_band(band),
      m_frame(frame),
      m_threadCells(context.highlights.threadCells(figure)),
      m_focus{std::min(focus.row, figure.grid.totalRows() - 1),
              std::min(focus.column, figure.grid.columns - 1)},
      m_selected(context.state.selection ? context.plan.twinOf(figure, *context.state.selection)
                                         : std::nullopt),
      m_opacity(std::max(opacityOf({0, figure.grid.totalRows()}), opacityOf({m_focus.row}))),
      m_columns(
          fold(figure.grid.columns, frame.columnBudget, m_focus.column,
               threadColumns(m_focus.row - m_focus.row % figure.grid.rows, figure.grid.rows))) {
    placeLines();
}

std::vector<std::size_t> FigureLayout::threadColumns(std::size_t first, std::size_t count) const {
    std::vector<std::size_t> columns;
    for (const GridCell& cell : m_threadCells) {
        if (cell.row >= first && cell.row - first < count) {
            columns.push_back(cell.column);
        }
    }
    return columns;
}

std::vector<std::size_t> FigureLayout::threadRows(std::size_t slice) const {
    std::vector<std::size_t> rows;
    for (const GridCell& cell : m_threadCells) {
        if (cell.row / m_figure.grid.rows == slice) {
            rows.push_back(cell.row % m_figure.grid.rows);
        }
    }
    return rows;
}

/// Only the slice that has the focus shows its rows. Every other slice is one closed line.
void FigureLayout::placeLines() {
    const Shape& grid = m_figure.grid;
    const double rowGap = grid.rank < 3 ? m_frame.gap : 0;
    double top = m_frame.body.top();
    const auto add = [&](FoldEntry rows, bool wholeSlices, double height) {
        m_lines.push_back(
            {rows, wholeSlices, {m_frame.body.left(), top, m_frame.body.width(), height}});
        top += height;
    };
    const std::size_t open = m_focus.row / grid.rows;
    for (const FoldEntry& slices : fold(grid.slices, metrics::slicesShown, open)) {
        if (slices.first != open) {
            add({slices.first * grid.rows, slices.count * grid.rows, slices.folded}, true,
                metrics::sliceHeight);
        } else {
            for (FoldEntry rows :
                 fold(grid.rows, m_frame.rowBudget, m_focus.row % grid.rows, threadRows(open))) {
                rows.first += open * grid.rows;
                add(rows, false, metrics::cellHeight);
                top += rowGap;
            }
        }
        top += m_frame.gap;
    }
}

double FigureLayout::opacityOf(const FoldEntry& rows) const {
    // Rows are usually allocated and freed in order, so it is enough to look at the first and the
    // last row of a run.
    const auto opacityOfRow = [&](std::size_t row) {
        const BlockId member = m_figure.members[row / m_figure.rowsPerMember];
        const bool several = rows.count > m_figure.rowsPerMember;
        return m_reader.opacityOf(member == noBlock && several ? m_figure.firstMember : member);
    };
    return std::max(opacityOfRow(rows.first), opacityOfRow(rows.first + rows.count - 1));
}

QRectF FigureLayout::columnRect(std::size_t entry, double top, double height) const {
    return {m_frame.body.left() + static_cast<double>(entry) * m_frame.cellWidth, top,
            m_frame.cellWidth, height};
}

std::vector<FoldEntry> FigureLayout::columnsOf(std::size_t row) const {
    const std::size_t length = m_figure.columnsOf(row);
    if (m_figure.ragged) {
        return fold(length, m_frame.columnBudget, row == m_focus.row ? m_focus.column : 0,
                    threadColumns(row, 1));
    }
    std::vector<FoldEntry> columns = m_columns;
    std::erase_if(columns, [length](const FoldEntry& entry) { return entry.first >= length; });
    if (!columns.empty()) {
        columns.back().count = std::min(columns.back().count, length - columns.back().first);
    }
    return columns;
}

} // namespace strideview

#pragma once

#include "app/steps/scene/fold.h"
#include "app/steps/scene/scene_context.h"

namespace strideview {

/// One line of a figure's grid: a row, a closed slice, or a fold that hides several of either.
struct GridLine {
    /// The rows that the line stands for, counted on through the slices.
    FoldEntry rows;
    /// True for a closed slice, and for a fold of slices.
    bool wholeSlices = false;
    QRectF rect;

    [[nodiscard]] bool isRow() const { return !wholeSlices && !rows.folded; }
};

/// Which rows, columns and slices of a figure are on show at one step, and where they are. It adds
/// nothing to the scene; the functions that draw the figure's parts all take their places from it.
class FigureLayout {
public:
    /// The folds open around `focus`, and on the followed thread's cells.
    FigureLayout(const SceneContext& context, const Figure& figure, const BandFrame& band,
                 const FigureFrame& frame, GridCell focus);

    [[nodiscard]] const Figure& figure() const { return m_figure; }
    [[nodiscard]] const BandFrame& band() const { return m_band; }
    [[nodiscard]] const FigureFrame& frame() const { return m_frame; }
    [[nodiscard]] GridCell focus() const { return m_focus; }
    /// The cell that shows the selected element, which the user may have picked in another figure
    /// of the same matrix.
    [[nodiscard]] const std::optional<GridCell>& selected() const { return m_selected; }

    /// The lines of the grid, from top to bottom.
    [[nodiscard]] const std::vector<GridLine>& lines() const { return m_lines; }
    /// The columns on show in a row of full length.
    [[nodiscard]] const std::vector<FoldEntry>& columns() const { return m_columns; }
    /// The columns on show in one row, which may be shorter than the others.
    [[nodiscard]] std::vector<FoldEntry> columnsOf(std::size_t row) const;
    /// `entry` counts the columns on show, not the columns of the grid.
    [[nodiscard]] QRectF columnRect(std::size_t entry, double top, double height) const;

    /// The opacity of labels and padding, which stay as visible as the most visible allocation.
    [[nodiscard]] double opacity() const { return m_opacity; }
    [[nodiscard]] double opacityOf(const FoldEntry& rows) const;

private:
    void placeLines();
    /// The followed thread's columns in `count` rows from `first` on.
    [[nodiscard]] std::vector<std::size_t> threadColumns(std::size_t first,
                                                         std::size_t count) const;
    /// The followed thread's rows in one slice, counted from the start of the slice.
    [[nodiscard]] std::vector<std::size_t> threadRows(std::size_t slice) const;

    const CellReader& m_reader;
    const Figure& m_figure;
    const BandFrame& m_band;
    const FigureFrame& m_frame;
    std::vector<GridCell> m_threadCells;
    GridCell m_focus;
    std::optional<GridCell> m_selected;
    double m_opacity;
    std::vector<FoldEntry> m_columns;
    std::vector<GridLine> m_lines;
};

} // namespace strideview

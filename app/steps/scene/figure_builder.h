#pragma once

#include "app/steps/scene/cell_reader.h"
#include "app/steps/scene/fold.h"
#include "app/steps/scene/geometry.h"

namespace strideview {

/// What all the figures of one picture share.
struct SceneContext {
    const Plan& plan;
    const Detail& detail;
    const FrameState& state;
    const Highlights& highlights;
    const CellReader& reader;
    Scene& scene;
};

/// Adds one figure to a scene: its cells, tables, arrows, padding and text.
class FigureBuilder {
public:
    /// Folds open around `focus`.
    FigureBuilder(const SceneContext& context, const Figure& figure, const BandFrame& band,
                  const FigureFrame& frame, GridCell focus);

    void build();

private:
    /// A line of the grid: a row, a closed slice, or a fold of either.
    struct Strip {
        FoldEntry rows;
        bool wholeSlices;
        QRectF rect;
    };

    void layOutStrips();
    void addRow(const Strip& strip);
    void addCell(const Strip& strip, GridCell at, QRectF rect);
    void addClosed(const Strip& strip);
    void addPadding();
    [[nodiscard]] double opacityOfRows(const FoldEntry& rows) const;
    [[nodiscard]] std::vector<FoldEntry> columnsOf(std::size_t row) const;
    [[nodiscard]] QRectF columnRect(std::size_t entry, double top, double height) const;

    // figure_builder_labels.cpp
    void addRowLabel(const Strip& strip, bool withIndex, double opacity);
    /// What a folded strip says; empty if it hides only fields.
    [[nodiscard]] QString hiddenText(const Strip& strip, double width) const;
    [[nodiscard]] QString sliceName(std::size_t slice, BlockId block, double width) const;
    void addColumnIndices();
    void addTitle(BlockId block, double left, double opacity);
    /// Cut short where it is wider than `rect`.
    void addText(QRectF rect, const QString& text, TextLook look, Qt::Alignment alignment,
                 double opacity);

    // figure_builder_pointers.cpp
    void addTable(BlockId table, double left, bool pointsRight);
    void addTextureSlots(BlockId table, QRectF rect, bool pointsRight);
    void addSlotFold(BlockId table, QRectF rect, std::size_t first, std::size_t count);
    void addSlot(BlockId table, const Strip& strip, QRectF rect, bool pointsRight);
    void explainPointer(SceneCell& cell, const Strip& strip, BytePlace target);
    void addStub(const SceneCell& cell, BytePlace target);

    // figure_builder_notes.cpp
    void addTouchedPadding(const Strip& strip);
    void addOverrun(const Overrun& overrun);
    /// Null if no row of the block is drawn.
    [[nodiscard]] QRectF edgeOf(BlockId block, bool first) const;
    void noteMisplacedAddresses();
    void addFooter();

    const SceneContext& m_context;
    const Figure& m_figure;
    const BandFrame& m_band;
    const FigureFrame& m_frame;
    GridCell m_focus;
    std::optional<GridCell> m_selected;
    /// Of the figure as a whole: that of its most visible block.
    double m_opacity;
    std::vector<FoldEntry> m_columns;
    std::vector<Strip> m_strips;
    /// Where its cells begin in the scene.
    std::size_t m_firstCell;
    /// Lines for the footer, on what the finding has done here.
    std::vector<std::pair<QString, TextLook>> m_alarms;
};

} // namespace strideview

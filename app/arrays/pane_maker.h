#pragma once

#include "app/arrays/page.h"
#include "app/arrays/page_contents.h"

namespace strideview {

/// Fills panes with their titles and their cells, and leaves their places to the caller.
class PaneMaker {
public:
    /// All three must outlive it.
    PaneMaker(const PageState& state, const StepContents& contents, PageCache& cache);

    /// The launch's grid of blocks.
    [[nodiscard]] Pane blocks() const;
    [[nodiscard]] Pane array(const WholeArray& array, bool unrolled) const;
    [[nodiscard]] static Pane grid(const BlockGrid& grid);

    /// Reads the part of a placed pane that is zoomed in on.
    void addDetail(Pane& pane) const;
    /// Whether the array's wrong cells are known for the moment on show.
    [[nodiscard]] bool compares(BlockId array) const;

private:
    [[nodiscard]] ArrayLook lookOf(const WholeArray& array, bool unrolled) const;
    [[nodiscard]] std::shared_ptr<const Raster> read(const Pane& pane, const SheetRect& area) const;
    [[nodiscard]] QString noteOn(const WholeArray& array, const Pane& pane,
                                 const ArrayLook& look) const;

    const PageState& m_state;
    const StepContents& m_contents;
    PageCache& m_cache;
    ColourBy m_colourBy;
};

} // namespace strideview

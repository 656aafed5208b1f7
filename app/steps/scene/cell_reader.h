#pragma once

#include "app/steps/scene/highlights.h"

namespace strideview {

/// Turns the bytes of one moment into cells.
class CellReader {
public:
    CellReader(const Plan& plan, const Step& step, const FrameState& state,
               const Highlights& highlights);

    /// Returns 0 before an allocation exists, 1 while it is live, and a low value once it is freed.
    [[nodiscard]] double opacityOf(BlockId block) const;

    /// Returns the cell that starts at `place`. Sets `target` to the byte that it points to, or to
    /// noBlock if it is no pointer. Outside a declared matrix, the tone of a number is the number
    /// itself until spreadTones() has scaled it.
    [[nodiscard]] SceneCell cell(BytePlace place, QRectF rect, BytePlace& target) const;
    /// Returns the cell for a closed slice that starts at `place`.
    [[nodiscard]] SceneCell slice(const QString& name, BytePlace place, QRectF rect) const;

    /// Replaces the address in a pointer's cell with the name of its target. This is for pointers
    /// that have no room for an arrow.
    void nameTarget(SceneCell& cell, BytePlace target) const;
    [[nodiscard]] ArrowLook arrowLook(const SceneCell& cell, BytePlace target) const;
    /// If the step is a copy with a finding, and it has filled `place` from a pointer, returns
    /// where that pointer is. Otherwise the result is noBlock.
    [[nodiscard]] BytePlace pointerCopiedTo(BytePlace place) const;

private:
    [[nodiscard]] bool isLive(BlockId block) const;
    /// Reads a cell's bytes into `contents`, and sets what does not depend on their type. The look
    /// stays Value if all bytes were recorded.
    SceneCell start(BytePlace place, std::size_t bytes, QRectF rect, Contents& contents) const;
    void readNumber(SceneCell& cell, ElementType scalar, const Contents& contents) const;
    BytePlace readPointer(SceneCell& cell, const Contents& contents) const;
    /// If the step is a copy with a finding, returns the byte that it has copied to `place` by now.
    /// That byte may lie outside its allocation.
    [[nodiscard]] BytePlace sourceOf(BytePlace place) const;
    void showSource(SceneCell& cell, const Part& part) const;

    const Plan& m_plan;
    const Trace& m_trace;
    const Step& m_step;
    const FrameState& m_state;
    const Highlights& m_highlights;
    Moment m_moment;
};

/// Stretches the colour scale from the least to the greatest number in these cells. Cells of a
/// declared matrix are left alone, since the trace gives their scale.
void spreadTones(const Trace& trace, std::span<SceneCell> cells);

} // namespace strideview

#pragma once

#include "app/steps/scene/highlights.h"

namespace strideview {

/// Turns the bytes of one moment into cells.
class CellReader {
public:
    CellReader(const Plan& plan, const Step& step, const FrameState& state,
               const Highlights& highlights);

    /// 0 before a block exists, 1 while it is live, faint once it is freed.
    [[nodiscard]] double opacityOf(BlockId block) const;

    /// Sets `target` to the byte that a pointer points to, and otherwise to noBlock. Without an
    /// origin, a number's tone is the number itself: see spreadTones().
    [[nodiscard]] SceneCell cell(BytePlace place, QRectF rect, BytePlace& target) const;
    /// A closed slice that starts at `place`.
    [[nodiscard]] SceneCell slice(const QString& name, BytePlace place, QRectF rect) const;

    /// Writes a pointer's target into its cell, in place of the address and for want of an arrow.
    void nameTarget(SceneCell& cell, BytePlace target) const;
    [[nodiscard]] ArrowLook arrowLook(const SceneCell& cell, BytePlace target) const;
    /// The pointer that the copy of a step with a finding took this byte from; noBlock if none.
    [[nodiscard]] BytePlace pointerCopiedTo(BytePlace place) const;

private:
    [[nodiscard]] bool isLive(BlockId block) const;
    /// Fills in all but the look and the text of a cell whose bytes are known.
    SceneCell start(BytePlace place, std::size_t bytes, QRectF rect, Contents& contents) const;
    void readNumber(SceneCell& cell, ElementType scalar, const Contents& contents) const;
    BytePlace readPointer(SceneCell& cell, const Contents& contents) const;
    /// The byte that such a copy has by now brought to `place`, though it lie outside its block.
    [[nodiscard]] BytePlace sourceOf(BytePlace place) const;
    void showSource(SceneCell& cell, const Part& part) const;

    const Plan& m_plan;
    const Trace& m_trace;
    const Step& m_step;
    const FrameState& m_state;
    const Highlights& m_highlights;
    Moment m_moment;
};

/// Lays the colour scale from the least to the greatest number in these cells.
void spreadTones(std::span<SceneCell> cells);

} // namespace strideview

#pragma once

#include "app/steps/scene/frame_state.h"
#include "app/steps/scene/scene.h"

namespace strideview {

/// Turns the bytes of one moment into cells.
class CellReader {
public:
    CellReader(const Plan& plan, const Step& step, const FrameState& state);

    /// 0 before a block exists, 1 while it is live, faint once it is freed.
    [[nodiscard]] double opacityOf(BlockId block) const;

    [[nodiscard]] SceneCell value(const Figure& figure, BytePlace place, QRectF rect) const;
    /// Sets `target` to the block that it points into, or noBlock.
    [[nodiscard]] SceneCell pointer(BytePlace place, QRectF rect, BlockId& target) const;
    /// A closed slice that starts at `place`.
    [[nodiscard]] SceneCell slice(const Figure& figure, std::size_t index, BytePlace place,
                                  QRectF rect) const;

private:
    /// Fills in all but the look and the text of a cell whose bytes are known.
    SceneCell start(BytePlace place, std::size_t bytes, QRectF rect, Contents& contents) const;

    const Plan& m_plan;
    const Trace& m_trace;
    const Step& m_step;
    const FrameState& m_state;
    Moment m_moment;
};

} // namespace strideview

#pragma once

#include "app/steps/scene/frame_state.h"
#include "app/steps/scene/scene.h"
#include "app/steps/scene/strays.h"

namespace strideview {

/// What one picture singles out: the call's bytes, the finding's, and a thread's.
class Highlights {
public:
    Highlights(const Plan& plan, const Step& step, const FrameState& state);

    /// The bytes that the call is about, where they lie in one row.
    [[nodiscard]] const std::vector<BytePlace>& active() const { return m_active; }
    /// All that folds should open on and the canvas should show, the most wanted first.
    [[nodiscard]] const std::vector<BytePlace>& wanted() const { return m_wanted; }
    /// Null if none is on show.
    [[nodiscard]] const Finding* finding() const { return m_finding; }
    [[nodiscard]] const std::vector<Overrun>& overruns() const { return m_overruns; }

    /// Sets whether the cell is blamed and touched, for these bytes of its block.
    void mark(SceneCell& cell, std::size_t begin, std::size_t end) const;
    /// The same for a fold that hides whole rows.
    void markRows(SceneCell& cell, const Figure& figure, std::size_t first,
                  std::size_t count) const;
    void markOverrun(SceneCell& cell, const Overrun& overrun) const;

private:
    void wantFinding();
    void want(const Access& access);

    const Plan& m_plan;
    const Finding* m_finding;
    const Access* m_picked = nullptr;
    std::vector<Overrun> m_overruns;
    std::vector<Access> m_accesses;
    std::vector<BytePlace> m_active;
    std::vector<BytePlace> m_wanted;
};

/// The cell that the figure's folds open around.
GridCell focusOf(const Plan& plan, const Band& band, const Figure& figure,
                 const Highlights& highlights, const FrameState& state);

} // namespace strideview

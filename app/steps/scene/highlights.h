#pragma once

#include "app/steps/scene/frame_state.h"
#include "app/steps/scene/overruns.h"
#include "app/steps/scene/scene.h"

namespace strideview {

/// The bytes that one picture draws attention to: those of the call, of the finding on show, and of
/// the followed thread.
class Highlights {
public:
    Highlights(const Plan& plan, const Step& step, const FrameState& state);

    /// Where the call acts: the destination and then the source of a copy, or the start of the
    /// allocation that it makes or frees.
    [[nodiscard]] const std::vector<BytePlace>& active() const { return m_active; }
    /// The bytes that folds should open on and the canvas should scroll to, the most important
    /// first.
    [[nodiscard]] const std::vector<BytePlace>& placesOfInterest() const { return m_places; }
    /// The finding on show, or null.
    [[nodiscard]] const Finding* finding() const { return m_finding; }
    [[nodiscard]] const std::vector<Overrun>& overruns() const { return m_overruns; }

    /// The bytes that the followed thread reaches, those of its first access first.
    [[nodiscard]] const std::vector<BytePlace>& threadPlaces() const { return m_threadPlaces; }
    /// The cells of `figure` among them. A slot of a table stands for the first cell of its row.
    [[nodiscard]] std::vector<GridCell> threadCells(const Figure& figure) const;

    /// Sets `blamed`, `access` and `selected` of a cell that stands for the bytes from `begin` up
    /// to `end` of its allocation.
    void applyToBytes(SceneCell& cell, std::size_t begin, std::size_t end) const;
    /// Does the same for a fold or a closed slice that hides `count` whole rows.
    void applyToRows(SceneCell& cell, const Figure& figure, std::size_t first,
                     std::size_t count) const;
    /// Does the same for the cell that stands for out-of-bounds bytes.
    void applyToOverrun(SceneCell& cell, const Overrun& overrun) const;

private:
    void addFindingPlaces();
    void addAccessPlace(const Access& access);

    const Plan& m_plan;
    const Finding* m_finding;
    const Access* m_picked = nullptr;
    std::vector<Overrun> m_overruns;
    std::vector<Access> m_accesses;
    std::vector<BytePlace> m_active;
    std::vector<BytePlace> m_places;
    std::vector<BytePlace> m_threadPlaces;
};

/// Returns the cell that the figure's folds open around.
GridCell focusOf(const Plan& plan, const Band& band, const Figure& figure,
                 const Highlights& highlights, const FrameState& state);

} // namespace strideview

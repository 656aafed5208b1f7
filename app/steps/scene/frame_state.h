#pragma once

#include "app/steps/scene/plan.h"

namespace strideview {

/// A step, or one row of a step that copies several.
struct Position {
    std::size_t step = 0;
    std::optional<std::size_t> row{};

    bool operator==(const Position&) const = default;

    [[nodiscard]] Moment before() const { return {step, row.value_or(0)}; }
    [[nodiscard]] Moment after() const { return {step, row ? *row + 1 : Moment::allRows}; }
};

/// All that a picture depends on, besides the trace and the geometry.
struct FrameState {
    Position position;
    /// How far the position's animation has come, from 0 to 1.
    double progress = 1;
    std::optional<BytePlace> selection{};
    /// True if the user has selected something since the last move. Folds and scrolling then follow
    /// the selection, even where the step acts on other rows.
    bool followsSelection = false;
    /// Which of the step's findings is drawn, if it has any.
    std::size_t nthFinding = 0;
    /// At a launch, the thread that is followed, and the index in Launch::accesses of the access
    /// that the user has picked.
    std::optional<std::uint64_t> thread{};
    std::optional<std::size_t> access{};
    /// Further indices into Launch::accesses to highlight, such as those of a warp.
    std::vector<std::size_t> marked{};

    /// Returns the finding on show, or null.
    [[nodiscard]] const Finding* finding(const Step& step) const {
        return nthFinding < step.findings.size() ? &step.findings[nthFinding] : nullptr;
    }

    /// Returns the moment whose bytes are drawn. They change at the end of a copy's animation, when
    /// the cells in flight arrive, and partway through that of any other call.
    [[nodiscard]] Moment moment(const Step& step) const {
        return progress < (step.transfer ? 1 : 0.4) ? position.before() : position.after();
    }
};

} // namespace strideview

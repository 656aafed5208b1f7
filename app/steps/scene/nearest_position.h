#pragma once

#include "app/steps/scene/frame_state.h"

#include <algorithm>

namespace strideview {

/// A step at `row`, or at its last row if it has fewer. A step of one row is taken whole.
inline Position nearestPosition(const Trace& trace, std::size_t step,
                                std::optional<std::size_t> row) {
    const std::size_t rows = trace.rowsOf(step);
    return row && rows > 1 ? Position{step, std::min(*row, rows - 1)} : Position{step};
}

} // namespace strideview

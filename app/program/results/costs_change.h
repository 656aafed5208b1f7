#pragma once

#include "core/trace/trace.h"

#include <QString>

namespace strideview {

struct CostsChange {
    /// What the earlier launch took against the later one: "8 times the sectors on line 19".
    QString text;
    bool differs = false;
};

/// Compares the launch at `step` of `now` with the launch of the same kernel in an earlier run: the
/// third with the third, or else with the last. Lines are followed through the edit. Returns
/// nothing unless both launches have costs.
std::optional<CostsChange> costsChangeSince(const Trace& before, const Trace& now,
                                            std::size_t step);

} // namespace strideview

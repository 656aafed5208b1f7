#pragma once

#include "core/trace/source_place.h"

#include <QString>
#include <vector>

namespace strideview {

class BlockCursor;
class Trace;

/// A variable of one thread, and the line that it stands beside.
struct LineValue {
    SourcePlace place;
    /// "row 3", "sum 131 → 137"
    QString text;
    /// The step has assigned to it, so it stands beside the step's line and not its declaration.
    bool changed = false;
};

/// The variables that are in scope at the cursor's step, and that the thread has given a value.
std::vector<LineValue> valuesOfThread(const Trace& trace, const BlockCursor& cursor,
                                      std::uint32_t thread);

} // namespace strideview

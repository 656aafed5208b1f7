#pragma once

#include "app/steps/scene/figure.h"
#include "app/steps/scene/unassigned_blocks.h"

namespace strideview {

/// Groups the unassigned allocations into figures, using only their names, their types and the
/// bytes of their pointers. Linked nodes are grouped first, then tables with their rows, then the
/// allocations that a loop repeats; each one that is left makes a figure of its own. The figures
/// are returned in the order in which they first appear in the trace.
std::vector<Figure> findFigures(const Trace& trace, const Forms& forms, UnassignedBlocks unassigned,
                                const Progress& progress);

} // namespace strideview

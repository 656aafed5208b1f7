#pragma once

#include "app/steps/scene/figure.h"
#include "app/steps/scene/unassigned_blocks.h"

namespace strideview {

/// Finds the tables of pointers among the unassigned allocations, and makes a figure of each with
/// the rows or the slab that it points to. Takes the allocations that it uses out of `unassigned`.
std::vector<Figure> findTables(const Trace& trace, const Forms& forms, UnassignedBlocks& unassigned,
                               const Progress& progress);

} // namespace strideview

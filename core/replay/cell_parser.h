#pragma once

#include "core/replay/cells.h"

namespace strideview {

/// Finds the cell that a text such as "dC[3][13]" or "bodies[7].mass" names. One index counts
/// elements from the start, and pointers are followed as in C. Of allocations with the same name,
/// it takes the one that is live at `step`, or else the last that a kernel has written.
///
/// Throws an Error for an unknown name or index, which lists the names and shapes that there are.
Cell parseCell(const Trace& trace, std::string_view text, std::optional<std::size_t> step = {});

} // namespace strideview

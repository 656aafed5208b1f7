#pragma once

#include "app/steps/scene/plan.h"

namespace strideview {

/// Returns the cell that lies some rows and columns from the selected one, stopping at the edges of
/// its figure. Without a selection in a figure, it is the first cell of the picture. The result is
/// empty if there is no such cell, as in an empty row.
std::optional<BytePlace> movedSelection(const Plan& plan, std::optional<BytePlace> selection,
                                        int rows, int columns);

/// Returns the cell that a kernel's access starts in, or nothing if it starts in padding or out of
/// bounds.
std::optional<BytePlace> cellReachedBy(const Plan& plan, const Access& access);

} // namespace strideview

#pragma once

#include "app/arrays/page.h"
#include "app/arrays/page_cache.h"

namespace strideview {

/// Lays the page out and reads the cells that are in sight. The state must have a plan, and the
/// cache must have been used for no other.
ArrayPage buildPage(const PageState& state, QSizeF size, PageCache& cache);

/// The shape in which blocks or threads with these sizes are drawn.
Shape shapeOfIndices(const std::array<std::uint32_t, 3>& sizes);

} // namespace strideview

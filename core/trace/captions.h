#pragma once

#include "core/trace/narration.h"

namespace strideview {

/// What a step does, in a sentence or two. `own` is the allocation that it allocates or frees.
std::string captionOf(const Trace& trace, const Step& step, std::optional<std::size_t> row,
                      BlockId own);

} // namespace strideview

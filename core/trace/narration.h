#pragma once

#include "core/trace/trace.h"

namespace strideview {

/// A step in words.
struct Narration {
    /// The call with its real arguments.
    std::string call;
    /// "cudaSuccess · 60 B"
    std::string result;
    /// What it does, for someone new to CUDA.
    std::string caption;
};

std::string callText(const Step& step);

/// With a `row`, tells of that row of a 2-D or 3-D copy.
Narration narrate(const Trace& trace, const Step& step, std::optional<std::size_t> row = {});

/// Its name, or "a block of 12 B".
std::string displayName(const Trace& trace, BlockId id);

bool holdsPointers(const Trace& trace, const Block& block);

} // namespace strideview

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

/// With a `row`, tells of that row of a 2-D or 3-D copy. The step's `index` tells allocations apart
/// that have had the same address.
Narration narrate(const Trace& trace, const Step& step, std::optional<std::size_t> row = {},
                  std::optional<std::size_t> index = {});

/// The allocation that the call itself allocates or frees; noBlock if none.
BlockId ownBlock(const Trace& trace, const Step& step, std::optional<std::size_t> index = {});

/// "host", "device", "pinned" or "managed"
std::string_view sideName(const Block& block);

/// Its name, or "an allocation of 12 B".
std::string displayName(const Trace& trace, BlockId id);

bool holdsPointers(const Trace& trace, const Block& block);

} // namespace strideview

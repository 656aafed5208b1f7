#pragma once

#include "core/check/memory_block.h"

#include <map>

namespace strideview {

/// Tells the trace what blocks hold, and each of their types once.
class BlockDescriber {
public:
    /// Adds to the step's descriptions and types.
    void describe(const MemoryBlock& block, Step& step);

private:
    TypeId idOf(const DataType& type, Step& step);

    std::map<const DataType*, TypeId> m_ids;
};

} // namespace strideview

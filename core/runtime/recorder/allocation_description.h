#pragma once

#include "core/runtime/check/tracked_allocation.h"

#include <map>

namespace strideview::runtime {

/// Tells the trace what allocations hold, and each of their types once.
class AllocationDescriber {
public:
    /// Adds to the step's descriptions and types.
    void describe(const TrackedAllocation& allocation, Step& step);

private:
    TypeId idOf(const DataType& type, Step& step);

    std::map<const DataType*, TypeId> m_ids;
};

} // namespace strideview::runtime

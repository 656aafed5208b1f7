#pragma once

#include "core/runtime/check/tracked_allocation.h"

#include <map>

namespace strideview::runtime {

/// Describes allocations to the trace by their names, element types and shapes. Each type is
/// written to the trace only once.
class AllocationDescriber {
public:
    /// Adds the allocation's description to the step, with any types that the trace does not have
    /// yet.
    void describe(const TrackedAllocation& allocation, Step& step);

private:
    TypeId idOf(const DataType& type, Step& step);

    std::map<const DataType*, TypeId> m_ids;
};

} // namespace strideview::runtime

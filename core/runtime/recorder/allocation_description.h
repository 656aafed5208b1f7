#pragma once

#include "core/runtime/check/tracked_allocation.h"
#include "core/runtime/recorder/shape_clues.h"

#include <deque>
#include <map>
#include <set>

namespace strideview::runtime {

/// Describes allocations to the trace by their names, element types and shapes. Each type is
/// written to the trace only once. A flat allocation's shape is a guess, which later clues may
/// change, even after it has been freed.
class AllocationDescriber {
public:
    /// Adds the allocation's description to the step, with any types that the trace does not have
    /// yet.
    void describe(const TrackedAllocation& allocation, Step& step);
    /// Adds a new description for each allocation whose shape new clues have changed.
    void describeReshaped(Step& step);

    /// This one also takes an allocation that is not in the trace yet.
    void noteHostIndex(TrackedAllocation& allocation, IndexUse use);
    void noteKernelIndex(const TrackedAllocation& allocation, const ShapeClue& clue);
    void notePitch(const TrackedAllocation& allocation, std::size_t pitchBytes, std::uint32_t line);
    /// All of one has been copied over all of the other.
    void noteCopy(TrackedAllocation& to, const TrackedAllocation& from);
    /// The host has changed it, so how it is indexed from now on says less about its copies.
    void noteHostStores(const TrackedAllocation& allocation);

private:
    struct Described {
        Description latest{};
        std::size_t bytes = 0;
        std::size_t elementBytes = 1;
        /// Its pitch or its declaration gives the shape.
        bool certain = false;
        /// The host's array has been declared with rows.
        bool declaredOnHost = false;
        std::vector<ShapeClue> clues{};
        /// The first few allocations that it has been copied to or from as a whole, and those that
        /// still hold the same data as far as is known.
        std::vector<BlockId> copies{};
        std::vector<BlockId> currentCopies{};
    };

    TypeId idOf(const DataType& type, Step& step);
    /// Returns null for an allocation that is not in the trace.
    Described* find(const TrackedAllocation& allocation);
    void addClue(BlockId id, const ShapeClue& clue);
    /// Tells a copy how the host has indexed the present contents, and of declarations and pitches.
    void passOnClues(const TrackedAllocation& allocation, BlockId copy);
    /// Returns whether that has changed the description.
    bool reshape(Described& described);

    std::map<const DataType*, TypeId> m_ids;
    /// By the allocations' ids.
    std::deque<Described> m_described;
    std::set<BlockId> m_withNewClues;
};

} // namespace strideview::runtime

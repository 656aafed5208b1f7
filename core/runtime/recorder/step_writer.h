#pragma once

#include "core/runtime/check/memory_map.h"
#include "core/runtime/recorder/allocation_description.h"
#include "core/runtime/recorder/content_writer.h"
#include "core/runtime/recorder/parent_link.h"

namespace strideview::runtime {

/// Gathers what happens to memory during a step, and appends the steps to the trace.
class StepWriter {
public:
    StepWriter(const channel::Setup& setup, MemoryMap& memory, DeviceBackend* const& backend);

    /// The number of the step that is being gathered.
    [[nodiscard]] std::size_t index() const { return m_index; }
    [[nodiscard]] ContentWriter& contents() { return m_contents; }

    /// Brings the allocation into the trace, with its contents, unless it is there already. A freed
    /// one comes and goes in the same step; an empty one stays out.
    BlockId show(TrackedAllocation& allocation);
    /// For an allocation that this step allocates: nothing is written there yet.
    void showNew(TrackedAllocation& allocation);
    /// A kernel's shared or local array as it is now, for this step only.
    BlockId showSnapshot(TrackedAllocation& allocation);
    /// The step's own free, or one that comes with a later step.
    void showFreed(const TrackedAllocation& allocation, bool byThisStep);
    void showEnded(const std::vector<BlockId>& allocations);

    /// What hooks have seen written, and what has changed in small allocations that they do not
    /// watch.
    void recordChanges(bool beforeCall);
    /// For an allocation that hooks do not watch.
    void recordIfChanged(TrackedAllocation& allocation, bool beforeCall);
    void record(TrackedAllocation& allocation, Region region, bool beforeCall);

    /// `call` has the step's words; the rest has been gathered.
    void commit(Step call, OutputMark output);
    void finish() { m_writer.finish(); }

private:
    void recordDirty(TrackedAllocation& allocation, bool beforeCall);

    MemoryMap& m_memory;
    DeviceBackend* const& m_backend;
    std::size_t m_limitBytes;
    std::size_t m_writtenBytes = 0;
    TraceWriter m_writer;
    ContentWriter m_contents;
    AllocationDescriber m_describer;
    Step m_step;
    std::size_t m_index = 0;
    std::size_t m_blockCount = 0;
    OutputMark m_output;
    /// They end with the next step that frees nothing of its own, or after what it does free.
    std::vector<BlockId> m_ended;
    std::vector<BlockId> m_snapshots;
    /// The latest small unwatched allocations. A variable's leaves before its allocation is
    /// destroyed.
    std::deque<std::pair<BlockId, TrackedAllocation*>> m_polled;
};

} // namespace strideview::runtime

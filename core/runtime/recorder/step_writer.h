#pragma once

#include "core/runtime/check/memory_map.h"
#include "core/runtime/recorder/allocation_description.h"
#include "core/runtime/recorder/content_writer.h"
#include "core/runtime/recorder/parent_link.h"

namespace strideview::runtime {

/// Gathers what happens to memory during a step, and appends the steps to the trace. To show an
/// allocation is to add it to the trace, so that it is drawn from this step on.
class StepWriter {
public:
    StepWriter(const channel::Setup& setup, MemoryMap& memory, DeviceBackend* const& backend);

    /// Returns the number of the step that is being gathered.
    [[nodiscard]] std::size_t index() const { return m_index; }
    [[nodiscard]] ContentWriter& contents() { return m_contents; }
    [[nodiscard]] TraceWriter& writer() { return m_writer; }
    [[nodiscard]] std::size_t writtenBytes() const { return m_writtenBytes; }
    [[nodiscard]] AllocationDescriber& shapes() { return m_describer; }

    /// Adds the allocation and its contents to the trace, unless it is there already, and returns
    /// its id. One that has been freed already is shown for this step only. An empty one is not
    /// added, and has the id noBlock.
    BlockId show(TrackedAllocation& allocation);
    /// Adds an allocation that this step's call has made. It has no contents yet, unless it was
    /// made with first values.
    void showNew(TrackedAllocation& allocation);
    /// Adds a kernel's shared or local array with its current contents, for this step only.
    BlockId showSnapshot(TrackedAllocation& allocation);
    /// Records that the allocation has been freed. Unless the current step's call has freed it, it
    /// is handled as in showEnded().
    void showFreed(const TrackedAllocation& allocation, bool byThisStep);
    /// Records that these allocations have ended without a call, as a variable does when it goes
    /// out of scope.
    void showEnded(const std::vector<BlockId>& allocations);

    /// Records the writes that the hooks have seen, and any changes in the small allocations that
    /// they do not watch. `beforeCall` says that the host made them before the step's call.
    void recordChanges(bool beforeCall);
    /// Records the contents of an allocation that the hooks do not watch, if their hash has
    /// changed.
    void recordIfChanged(TrackedAllocation& allocation, bool beforeCall);
    void record(TrackedAllocation& allocation, Region region, bool beforeCall);

    /// Appends the step to the trace. `call` gives its function, arguments, line and status, and
    /// what has been gathered here is added to it.
    void commit(Step call, OutputMark output);
    void finish() { m_writer.finish(); }

private:
    void add(TrackedAllocation& allocation);
    void recordDirty(TrackedAllocation& allocation, bool beforeCall);
    /// Moves the host's stores into the step, and adds their ranges to what is dirty.
    void recordHostStores(TrackedAllocation& allocation);

    MemoryMap& m_memory;
    DeviceBackend* const& m_backend;
    std::size_t m_limitBytes;
    std::size_t m_writtenBytes = 0;
    TraceWriter m_writer;
    ContentWriter m_contents;
    AllocationDescriber m_describer;
    Step m_step;
    std::size_t m_index = 0;
    std::size_t m_allocationCount = 0;
    OutputMark m_output;
    /// Allocations that have ended but are still drawn. They are removed by the next step, except
    /// one for a free that frees nothing, where they would look like its work.
    std::vector<BlockId> m_ended;
    std::vector<BlockId> m_snapshots;
    /// The most recent small allocations that no hook watches, which are checked for changes at
    /// every step. A variable's entry is removed as soon as the variable goes out of scope.
    std::deque<std::pair<BlockId, TrackedAllocation*>> m_polled;
};

} // namespace strideview::runtime

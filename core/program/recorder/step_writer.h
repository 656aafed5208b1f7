#pragma once

#include "core/check/memory_map.h"
#include "core/program/recorder/block_description.h"
#include "core/program/recorder/content_writer.h"
#include "core/program/recorder/parent_link.h"

namespace strideview {

/// Gathers what happens to memory during a step, and appends the steps to the trace.
class StepWriter {
public:
    StepWriter(const channel::Setup& setup, MemoryMap& memory, Route* const& route);

    /// The number of the step that is being gathered.
    [[nodiscard]] std::size_t index() const { return m_index; }
    [[nodiscard]] ContentWriter& contents() { return m_contents; }

    /// Brings the block into the trace, with its contents, unless it is there already. A freed one
    /// comes and goes in the same step; an empty one stays out.
    BlockId show(MemoryBlock& block);
    /// For a block that this step allocates: nothing is written there yet.
    void showNew(MemoryBlock& block);
    /// A kernel's shared or local array as it is now, for this step only.
    BlockId showSnapshot(MemoryBlock& block);
    /// The step's own free, or one that comes with a later step.
    void showFreed(const MemoryBlock& block, bool byThisStep);
    void showEnded(const std::vector<BlockId>& blocks);

    /// What hooks have seen written, and what has changed in small blocks that they do not watch.
    void recordChanges(bool beforeCall);
    /// For a block that hooks do not watch.
    void recordIfChanged(MemoryBlock& block, bool beforeCall);
    void record(MemoryBlock& block, Region region, bool beforeCall);

    /// `call` has the step's words; the rest has been gathered.
    void commit(Step call, OutputMark output);
    void finish() { m_writer.finish(); }

private:
    void recordDirty(MemoryBlock& block, bool beforeCall);

    MemoryMap& m_memory;
    Route* const& m_route;
    std::size_t m_limitBytes;
    std::size_t m_writtenBytes = 0;
    TraceWriter m_writer;
    ContentWriter m_contents;
    BlockDescriber m_describer;
    Step m_step;
    std::size_t m_index = 0;
    std::size_t m_blockCount = 0;
    OutputMark m_output;
    /// They end with the next step that frees nothing of its own, or after what it does free.
    std::vector<BlockId> m_ended;
    std::vector<BlockId> m_snapshots;
    /// The latest small unwatched blocks. A variable's leaves before its block is destroyed.
    std::deque<std::pair<BlockId, MemoryBlock*>> m_polled;
};

} // namespace strideview

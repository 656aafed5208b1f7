#include "core/program/recorder/step_writer.h"

#include "core/base/text.h"

#include <algorithm>

namespace strideview {
namespace {

constexpr std::size_t mostPolled = 128;
constexpr std::size_t largestPolledBytes = 4096;

} // namespace

StepWriter::StepWriter(const channel::Setup& setup, MemoryMap& memory, Route* const& route)
    : m_memory(memory),
      m_route(route),
      m_limitBytes(setup.traceBytes),
      m_writer(
          [this](std::span<const std::byte> bytes) {
              writeTrace(bytes);
              m_writtenBytes += bytes.size();
          },
          setup.header),
      m_contents(m_writer) {}

void StepWriter::showNew(MemoryBlock& block) {
    block.record = {static_cast<BlockId>(m_blockCount++)};
    m_step.allocations.push_back(
        {block.side, block.address, block.bytes, block.pitchBytes, false, block.kind});
    block.dirtyEnd = 0;
    if (!block.watched && block.storage != nullptr && block.bytes <= largestPolledBytes) {
        m_polled.emplace_back(block.record.id, &block);
        if (m_polled.size() > mostPolled) {
            m_polled.pop_front();
        }
    }
    show(block);
}

BlockId StepWriter::show(MemoryBlock& block) {
    if (block.record.id == noBlock && block.bytes > 0) {
        showNew(block);
        if (block.live) {
            record(block, {block.record.id, 0, block.bytes}, true);
        } else {
            m_ended.push_back(block.record.id);
        }
    }
    if (block.record.id != noBlock && !block.record.described) {
        block.record.described = true;
        m_describer.describe(block, m_step);
    }
    return block.record.id;
}

BlockId StepWriter::showSnapshot(MemoryBlock& block) {
    // One from an earlier step has ended.
    if (std::ranges::find(m_snapshots, block.record.id) == m_snapshots.end()) {
        block.record = {};
        block.watched = true;
        if (show(block) != noBlock) {
            m_snapshots.push_back(block.record.id);
        }
        block.dirtyEnd = tooLarge;
    }
    return block.record.id;
}

void StepWriter::showFreed(const MemoryBlock& block, bool byThisStep) {
    if (block.record.id != noBlock) {
        (byThisStep ? m_step.frees : m_ended).push_back(block.record.id);
    }
}

void StepWriter::showEnded(const std::vector<BlockId>& blocks) {
    for (const BlockId id : blocks) {
        m_ended.push_back(id);
        std::erase_if(m_polled, [id](const auto& polled) { return polled.first == id; });
    }
}

void StepWriter::record(MemoryBlock& block, Region region, bool beforeCall) {
    if (m_writtenBytes > m_limitBytes / 4) {
        m_contents.restrictTo(m_writtenBytes > m_limitBytes / 2 ? 0
                                                                : ContentWriter::smallAllowance);
    }
    m_contents.record(block, region, beforeCall, *m_route, m_step);
    if (!block.watched) {
        block.record.hash = m_contents.hashOf(block, *m_route);
    }
}

void StepWriter::recordIfChanged(MemoryBlock& block, bool beforeCall) {
    if (block.watched || !block.live || block.record.id == noBlock) {
        return;
    }
    if (const std::uint64_t hash = m_contents.hashOf(block, *m_route); hash != block.record.hash) {
        record(block, {block.record.id, 0, block.bytes}, beforeCall);
        block.record.hash = hash;
    }
}

void StepWriter::recordDirty(MemoryBlock& block, bool beforeCall) {
    const std::size_t end = std::min(block.dirtyEnd, block.bytes);
    if (block.live && block.record.id != noBlock && block.dirtyBegin < end) {
        record(block, {block.record.id, block.dirtyBegin, end - block.dirtyBegin}, beforeCall);
        block.dirtyEnd = 0;
    }
}

void StepWriter::recordChanges(bool beforeCall) {
    for (MemoryBlock* block : m_memory.takeDirty()) {
        recordDirty(*block, beforeCall);
    }
    for (const auto& [id, block] : m_polled) {
        if (block->record.id == id) {
            recordIfChanged(*block, beforeCall);
        }
    }
}

void StepWriter::commit(Step call, OutputMark output) {
    showEnded(m_memory.takeEnded());
    if (call.kind != CallKind::Free || !m_step.frees.empty()) {
        m_step.frees.insert(m_step.frees.end(), m_ended.begin(), m_ended.end());
        m_ended.clear();
    }
    m_ended.insert(m_ended.end(), m_snapshots.begin(), m_snapshots.end());
    m_snapshots.clear();
    call.types = std::move(m_step.types);
    call.allocations = std::move(m_step.allocations);
    call.descriptions = std::move(m_step.descriptions);
    call.writes = std::move(m_step.writes);
    call.frees = std::move(m_step.frees);
    m_step = {};
    readOutput(m_output, output, call);
    m_output = output;
    m_writer.addStep(call);
    ++m_index;
    if (m_writtenBytes > m_limitBytes) {
        endRun(channel::EventKind::Limit,
               "the trace passed its limit of " + byteSize(m_limitBytes) + " after " +
                   counted(m_index, "step") + "; try fewer rounds of the loop");
    }
}

} // namespace strideview

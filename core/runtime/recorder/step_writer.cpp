#include "core/runtime/recorder/step_writer.h"

#include "core/base/text.h"
#include "core/runtime/recorder/first_contents.h"

#include <algorithm>

namespace strideview::runtime {
namespace {

constexpr std::size_t mostPolled = 128;
constexpr std::size_t largestPolledBytes = 4096;

} // namespace

StepWriter::StepWriter(const channel::Setup& setup, MemoryMap& memory,
                       DeviceBackend* const& backend)
    : m_memory(memory),
      m_backend(backend),
      m_limitBytes(setup.traceBytes),
      m_writer(
          [this](std::span<const std::byte> bytes) {
              writeTrace(bytes);
              m_writtenBytes += bytes.size();
          },
          setup.header),
      m_contents(m_writer) {}

void StepWriter::showNew(TrackedAllocation& allocation) {
    keepFirstContents(allocation);
    add(allocation);
    if (const std::unique_ptr<FirstContents> first = std::move(allocation.host.first)) {
        m_contents.recordFirst(allocation, *first, m_step);
    }
}

void StepWriter::add(TrackedAllocation& allocation) {
    allocation.record = {static_cast<BlockId>(m_allocationCount++)};
    m_step.allocations.push_back({allocation.side, allocation.address, allocation.bytes,
                                  allocation.cudaArray ? 0 : allocation.rows.pitchBytes,
                                  allocation.cudaArray, allocation.kind});
    allocation.dirty.end = 0;
    if (!allocation.watched && allocation.storage != nullptr &&
        allocation.bytes <= largestPolledBytes) {
        m_polled.emplace_back(allocation.record.id, &allocation);
        if (m_polled.size() > mostPolled) {
            m_polled.pop_front();
        }
    }
    show(allocation);
}

BlockId StepWriter::show(TrackedAllocation& allocation) {
    if (allocation.record.id == noBlock && allocation.bytes > 0) {
        add(allocation);
        if (allocation.live) {
            recordHostStores(allocation);
            allocation.dirty.end = 0;
            record(allocation, {allocation.record.id, 0, allocation.bytes}, true);
        } else {
            m_ended.push_back(allocation.record.id);
        }
    }
    if (allocation.record.id != noBlock && !allocation.record.described) {
        allocation.record.described = true;
        m_describer.describe(allocation, m_step);
    }
    return allocation.record.id;
}

BlockId StepWriter::showSnapshot(TrackedAllocation& allocation) {
    // A snapshot lasts for one step, so an id from an earlier step cannot be used again.
    if (std::ranges::find(m_snapshots, allocation.record.id) == m_snapshots.end()) {
        allocation.record = {};
        allocation.watched = true;
        if (show(allocation) != noBlock) {
            m_snapshots.push_back(allocation.record.id);
        }
        allocation.dirty.end = tooLarge;
    }
    return allocation.record.id;
}

void StepWriter::showFreed(const TrackedAllocation& allocation, bool byThisStep) {
    if (allocation.record.id != noBlock) {
        (byThisStep ? m_step.frees : m_ended).push_back(allocation.record.id);
    }
}

void StepWriter::showEnded(const std::vector<BlockId>& allocations) {
    for (const BlockId id : allocations) {
        m_ended.push_back(id);
        std::erase_if(m_polled, [id](const auto& polled) { return polled.first == id; });
    }
}

void StepWriter::record(TrackedAllocation& allocation, Region region, bool beforeCall) {
    if (m_writtenBytes > m_limitBytes / 4) {
        m_contents.restrictTo(m_writtenBytes > m_limitBytes / 2 ? 0
                                                                : ContentWriter::smallAllowance);
    }
    m_contents.record(allocation, region, beforeCall, *m_backend, m_step);
    if (!allocation.watched) {
        allocation.record.hash = m_contents.hashOf(allocation, *m_backend);
    }
}

void StepWriter::recordIfChanged(TrackedAllocation& allocation, bool beforeCall) {
    if (allocation.watched || !allocation.live || allocation.record.id == noBlock) {
        return;
    }
    if (const std::uint64_t hash = m_contents.hashOf(allocation, *m_backend);
        hash != allocation.record.hash) {
        record(allocation, {allocation.record.id, 0, allocation.bytes}, beforeCall);
        allocation.record.hash = hash;
    }
}

void StepWriter::recordHostStores(TrackedAllocation& allocation) {
    const std::vector<StoredRange> ranges = allocation.host.stores.take();
    if (ranges.empty()) {
        return;
    }
    m_describer.noteHostStores(allocation);
    const bool kept = m_writtenBytes <= m_limitBytes / 2;
    for (const auto& [begin, end, place, turn] : ranges) {
        allocation.dirty.begin = std::min(allocation.dirty.begin, begin);
        allocation.dirty.end = std::max(allocation.dirty.end, end);
        if (kept && place.file != nullptr) {
            m_step.hostStores.push_back(
                {allocation.record.id, begin, end - begin, {place.file, place.line}});
        }
    }
}

void StepWriter::recordDirty(TrackedAllocation& allocation, bool beforeCall) {
    if (allocation.record.id != noBlock) {
        recordHostStores(allocation);
    }
    const std::size_t end = std::min(allocation.dirty.end, allocation.bytes);
    if (allocation.live && allocation.record.id != noBlock && allocation.dirty.begin < end) {
        record(allocation,
               {allocation.record.id, allocation.dirty.begin, end - allocation.dirty.begin},
               beforeCall);
        allocation.dirty.end = 0;
    }
}

void StepWriter::recordChanges(bool beforeCall) {
    for (TrackedAllocation* allocation : m_memory.takeDirty()) {
        recordDirty(*allocation, beforeCall);
    }
    for (const auto& [id, allocation] : m_polled) {
        if (allocation->record.id == id) {
            recordIfChanged(*allocation, beforeCall);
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
    m_describer.describeReshaped(m_step);
    call.types = std::move(m_step.types);
    call.allocations = std::move(m_step.allocations);
    call.descriptions = std::move(m_step.descriptions);
    call.writes = std::move(m_step.writes);
    call.frees = std::move(m_step.frees);
    call.hostStores = std::move(m_step.hostStores);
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

} // namespace strideview::runtime

#include "core/trace/trace.h"

#include "core/base/error.h"
#include "core/trace/codec.h"

#include <algorithm>

namespace strideview {

Step Trace::step(std::size_t index) const {
    Step lost;
    try {
        if (const std::optional<TraceRecord> record = m_file.recordAt(m_steps.at(index).offset)) {
            return decodeStep(record->payload);
        }
    } catch (const Error& error) {
        lost.output = error.what();
    }
    lost.function = "unreadable step";
    lost.note = "The trace file has changed since it was opened. Open it again.";
    return lost;
}

std::size_t Trace::groupOf(std::size_t step) const {
    const auto after = std::ranges::upper_bound(m_groups, step, {}, &StepGroup::first);
    return static_cast<std::size_t>(after - m_groups.begin()) - 1;
}

BlockId Trace::blockAt(Address address, std::size_t step) const {
    BlockId latest = noBlock;
    auto candidate = std::ranges::upper_bound(m_byAddress, address, {}, &Placed::address);
    while (candidate != m_byAddress.begin() && std::prev(candidate)->reach > address) {
        --candidate;
        const Block& found = block(candidate->block);
        if (address - candidate->address >= found.allocation.bytes || found.allocatedAt > step) {
            continue;
        }
        if (found.liveAt(step)) {
            return candidate->block;
        }
        latest = latest == noBlock ? candidate->block : std::max(latest, candidate->block);
    }
    return latest;
}

Contents Trace::read(BlockId id, std::size_t offset, std::size_t bytes, Moment moment) const {
    return block(id).history.read(offset, bytes, moment, m_chunks);
}

} // namespace strideview

#include "core/runtime/executor/row_lengths.h"

#include "core/runtime/recorder/call.h"

namespace strideview::runtime {

void RowLengths::note(const DeviceSite& site, OpenAllocation& open, std::uint64_t block) {
    if (site.columns != 0 && !open.shared && open.allocation->record.id != noBlock) {
        m_uses.try_emplace({open.allocation->record.id, site.site->number},
                           Use{block, open.allocation, {site.columns, site.site->line}});
    }
}

void RowLengths::merge(const RowLengths& other) {
    for (const auto& [key, use] : other.m_uses) {
        Use& first = m_uses.try_emplace(key, use).first->second;
        first = use.block < first.block ? use : first;
    }
}

void RowLengths::apply(Session& session) {
    std::vector<KernelRowLength> lengths;
    std::set<std::pair<BlockId, std::size_t>> listed;
    for (const auto& [key, use] : std::exchange(m_uses, {})) {
        const TrackedAllocation& allocation = *use.allocation;
        const Strides strides(use.index.strides);
        const ShapeClue clue = clueFrom(ClueOrigin::Kernel, strides, use.index.line);
        const std::size_t elementBytes = allocation.elementBytes();
        if (allocation.data.type == nullptr || clue.rowBytes <= elementBytes ||
            clue.rowBytes % elementBytes != 0) {
            continue;
        }
        session.steps.shapes().noteKernelIndex(allocation, clue);
        if (!listsRecords(clue, allocation.bytes, elementBytes) &&
            listed.emplace(key.first, clue.rowBytes).second) {
            lengths.push_back({key.first, clue.rowBytes / elementBytes, use.index.line});
        }
    }
    if (session.openCall != nullptr) {
        if (std::optional<Launch>& launch = session.openCall->step().launch) {
            launch->rowLengths = std::move(lengths);
        }
    }
}

} // namespace strideview::runtime

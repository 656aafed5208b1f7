#include "core/runtime/executor/row_lengths.h"

#include "core/runtime/recorder/session.h"

#include <algorithm>

namespace strideview::runtime {

void RowLengths::note(const DeviceSite& site, OpenAllocation& open, std::uint64_t block) {
    const TrackedAllocation& allocation = *open.allocation;
    if (site.columns < 2 || open.rowLengthGuessed || open.shared ||
        allocation.data.type == nullptr || allocation.record.id == noBlock) {
        return;
    }
    const bool wholeElements = site.site->bytes == allocation.elementBytes() ||
                               allocation.data.type->kind == TypeKind::Struct;
    if (wholeElements &&
        allocation.bytes % saturatingMultiply(site.columns, allocation.elementBytes()) == 0) {
        open.rowLengthGuessed = true;
        m_guesses.push_back({block, open.allocation, site.columns});
    }
}

void RowLengths::merge(const RowLengths& other) {
    m_guesses.insert(m_guesses.end(), other.m_guesses.begin(), other.m_guesses.end());
}

void RowLengths::apply(Session& session) {
    std::ranges::stable_sort(m_guesses, {}, &Guess::block);
    for (const Guess& guess : m_guesses) {
        for (TrackedAllocation* side :
             {guess.allocation, session.memory.liveAt(guess.allocation->data.twin)}) {
            if (side != nullptr && side->live && side->data.columns == 0) {
                side->data.columns = guess.columns;
                side->record.described = false;
                session.steps.show(*side);
            }
        }
    }
    m_guesses.clear();
}

} // namespace strideview::runtime

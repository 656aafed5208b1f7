#include "core/runtime/executor/open_allocations.h"

#include <bit>
#include <utility>

namespace strideview::runtime {

void OpenAllocation::showTo(DeviceSite& site, bool forStores) {
    // A bias that happens to be 0 would switch its check off, so the window then stays shut.
    bool usable = true;
    const auto biasOf = [&](const void* array, Address scale) -> Address {
        usable = usable && (array == nullptr || std::bit_cast<Address>(array) != address * scale);
        return array != nullptr ? std::bit_cast<Address>(array) - address * scale : 0;
    };
    site.window = {.address = address,
                   .bytes = bytes,
                   .storageBias = std::bit_cast<Address>(storage) - address,
                   .shadowBias = biasOf(forStores ? shadow : loadShadow, 1),
                   .readStampsBias = biasOf(readStamps, 2),
                   .writeStampsBias = biasOf(writeStamps, 2),
                   .pitchReciprocal = pitchReciprocal,
                   .paddingStart =
                       pitchReciprocal != 0 ? allocation->rows.widthBytes * pitchReciprocal : 1,
                   .dirty = &written,
                   .weight = allocation != nullptr ? 1U : 0U,
                   .uses = uses ? uses->window(forStores) : CountsWindow(),
                   .shared = shared};
    const std::uint32_t unitBytes =
        (site.site->flags & siteCopiesWords) != 0 ? 4 : site.site->bytes;
    site.window.elements = usable ? bytes >> std::countr_zero(unitBytes) : 0;
}

const OpenAllocation* OpenAllocations::find(const TrackedAllocation& allocation) const {
    const auto entry = m_byAllocation.find(&allocation);
    return entry != m_byAllocation.end() ? entry->second : nullptr;
}

std::pair<OpenAllocation&, bool> OpenAllocations::open(TrackedAllocation& allocation,
                                                       Address base) {
    const auto [entry, isNew] = m_byAllocation.try_emplace(&allocation);
    if (isNew) {
        if (m_closed.empty()) {
            m_closed.push_back(&m_all.emplace_back());
        }
        OpenAllocation& open = *m_closed.back();
        m_closed.pop_back();
        open.allocation = &allocation;
        open.address = allocation.address;
        open.bytes = allocation.bytes;
        open.storage = allocation.storage;
        open.shared = allocation.kind == Storage::Shared;
        // The inlined checks test the alignment of offsets, not of addresses.
        open.checkedInline = allocation.address % 8 == 0;
        if (allocation.padded()) {
            open.pitchReciprocal = ~std::uint64_t{0} / allocation.rows.pitchBytes + 1;
        }
        if (open.shared) {
            m_shared.push_back(&open);
        }
        if (countsUses() && open.global() && allocation.maker != Maker::Kernel) {
            open.uses.emplace(allocation.bytes);
        }
        entry->second = &open;
    }
    if (std::exchange(m_recent[slotOf(base)], entry->second) == nullptr) {
        m_usedSlots.push_back(slotOf(base));
    }
    return {*entry->second, isNew};
}

void OpenAllocations::prepareCounts(OpenAllocation& open, const KernelAccess& access) {
    // Copies are checked and counted word by word.
    const std::size_t granuleBytes =
        std::min({access.bytes & -access.bytes, std::size_t{access.site.alignment},
                  std::size_t{(access.site.flags & siteInlined) != 0 ? 8U : 4U}});
    for (const bool forStores : {false, true}) {
        const bool needed = forStores ? access.writes() : access.kind != AccessKind::Store;
        if (!needed || open.uses->readyFor(granuleBytes, forStores)) {
            continue;
        }
        const std::size_t allowed = m_countingBytesLeft + open.uses->fullBytes();
        if (!open.uses->prepare(granuleBytes, forStores) || open.uses->fullBytes() >= allowed) {
            m_countingBytesLeft = 0;
            withdrawWindows(true);
            for (OpenAllocation& each : m_all) {
                each.uses.reset();
            }
            return;
        }
        m_countingBytesLeft = allowed - open.uses->fullBytes();
        withdrawWindows(open);
    }
}

void OpenAllocations::close(const TrackedAllocation& allocation) {
    if (const auto entry = m_byAllocation.extract(&allocation)) {
        unlinkSites();
        *entry.mapped() = {};
        m_closed.push_back(entry.mapped());
    }
}

void OpenAllocations::clear() {
    unlinkSites();
    m_all.clear();
    m_closed.clear();
    m_shared.clear();
    m_byAllocation = {};
    for (const std::size_t slot : m_usedSlots) {
        m_recent[slot] = nullptr;
    }
    m_usedSlots.clear();
}

void OpenAllocations::unlinkSites() {
    for (DeviceSite* site : m_sites) {
        site->last = nullptr;
        site->window.elements = 0;
    }
    m_sites.clear();
}

void OpenAllocations::withdrawWindows(bool onlyGlobal) {
    for (DeviceSite* site : m_sites) {
        if (site->last->allocation != nullptr && (site->last->global() || !onlyGlobal)) {
            site->window.elements = 0;
        }
    }
}

void OpenAllocations::withdrawWindows(const OpenAllocation& open) {
    for (DeviceSite* site : m_sites) {
        if (site->last == &open) {
            site->window.elements = 0;
        }
    }
}

} // namespace strideview::runtime

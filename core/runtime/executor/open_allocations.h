#pragma once

#include "core/runtime/coverage/use_counts.h"
#include "core/runtime/executor/context.h"
#include "core/runtime/executor/observer.h"

#include <deque>
#include <unordered_map>

namespace strideview::runtime {

struct SpeculativeAllocation;

/// An allocation that an executor has reached in the current launch.
struct OpenAllocation {
    /// This is null for the threads' stacks.
    TrackedAllocation* allocation = nullptr;
    Address address = 0;
    std::size_t bytes = 0;
    bool shared = false;
    /// 2^64 / pitch, rounded up, if its rows are padded, and otherwise 0.
    std::uint64_t pitchReciprocal = 0;

    std::byte* storage = nullptr;
    /// The shadow bytes that stores set, and those that loads test. Both may be null, and the
    /// second always is while only bounds are checked.
    ShadowByte* shadow = nullptr;
    ShadowByte* loadShadow = nullptr;
    /// One race stamp for each four bytes. Accesses of a kind whose stamps are null are not checked
    /// for races.
    Stamp* readStamps = nullptr;
    Stamp* writeStamps = nullptr;
    DirtyRange written{};
    /// It has these if it is part of the launch's coverage.
    std::optional<UseCounts> uses{};

    /// It has been given the shadow bytes and stamps that loads, or stores, need.
    bool readyForLoads = false;
    bool readyForStores = false;
    /// The inlined checks are enough, so sites may be given a window on it.
    bool checkedInline = true;
    bool rowLengthGuessed = false;
    /// The largest power of two, up to 8, that divides the sizes of all accesses so far.
    std::size_t granuleBytes = 8;

    /// For global memory while blocks run in parallel, the state that all workers share.
    SpeculativeAllocation* speculative = nullptr;
    /// For shared memory while blocks run in parallel, this worker's stamps, bytes and shadow
    /// bytes.
    HostBytes privateCopy{};

    /// Whether it holds the access, and also the pointer that the address was computed from.
    [[nodiscard]] bool covers(const KernelAccess& access) const {
        const std::size_t offset = access.address - address;
        return offset < bytes && access.bytes <= bytes - offset && access.base - address <= bytes;
    }
    /// Lets the inlined checks settle a site's next accesses.
    void showTo(DeviceSite& site, bool forStores);
    [[nodiscard]] bool global() const { return !shared && !allocation->constant; }
};

/// The allocations that one executor has open, and the sites that refer to them.
class OpenAllocations {
public:
    /// The one that was last opened for an access from this base pointer, if it covers this access.
    [[nodiscard]] OpenAllocation* recent(const KernelAccess& access) const {
        OpenAllocation* open = m_recent[slotOf(access.base)];
        return open != nullptr && open->covers(access) ? open : nullptr;
    }
    [[nodiscard]] const OpenAllocation* find(const TrackedAllocation& allocation) const;
    /// Returns its entry, and whether that is new.
    std::pair<OpenAllocation&, bool> open(TrackedAllocation& allocation, Address base);
    /// Forgets an allocation that a kernel has freed.
    void close(const TrackedAllocation& allocation);
    /// Forgets them all, at the end of a launch.
    void clear();

    /// Starts a launch whose coverage may take this much memory. With 0, none is counted.
    void countUsesWithin(std::size_t bytes) { m_countingBytesLeft = bytes; }
    /// This turns false once the coverage has been given up for lack of memory.
    [[nodiscard]] bool countsUses() const { return m_countingBytesLeft != 0; }
    /// Makes the counts that an access needs.
    void prepareCounts(OpenAllocation& open, const KernelAccess& access);

    /// Makes it the site's last allocation.
    void link(DeviceSite& site, OpenAllocation& open) {
        if (site.last == nullptr) {
            m_sites.push_back(&site);
        }
        site.last = &open;
        site.window.elements = 0;
    }
    /// Sends the next access of each site to the executor: of all sites, or of those whose window
    /// is on global memory.
    void withdrawWindows(bool onlyGlobal);
    /// The same for the sites that have a window on this allocation, after it has changed.
    void withdrawWindows(const OpenAllocation& open);

    /// In the order in which they were opened. Closed ones have no allocation.
    [[nodiscard]] std::deque<OpenAllocation>& all() { return m_all; }
    [[nodiscard]] const std::deque<OpenAllocation>& all() const { return m_all; }
    [[nodiscard]] const std::vector<OpenAllocation*>& shared() const { return m_shared; }

private:
    static constexpr int slotBits = 12;

    static std::size_t slotOf(Address base) {
        return base * 0x9e37'79b9'7f4a'7c15 >> (64 - slotBits);
    }
    void unlinkSites();

    std::deque<OpenAllocation> m_all;
    std::vector<OpenAllocation*> m_closed;
    std::vector<OpenAllocation*> m_shared;
    std::unordered_map<const TrackedAllocation*, OpenAllocation*> m_byAllocation;
    /// This serves a site that goes from row to row of a jagged array without a search.
    std::array<OpenAllocation*, std::size_t{1} << slotBits> m_recent{};
    std::vector<std::size_t> m_usedSlots;
    std::vector<DeviceSite*> m_sites;
    std::size_t m_countingBytesLeft = 0;
};

} // namespace strideview::runtime

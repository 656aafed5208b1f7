#pragma once

#include "core/runtime/executor/row_lengths.h"

namespace strideview::runtime {

class Executor;

/// Checks the accesses that the inlined checks (core/runtime/inlined) hand on: a site's first,
/// those that an observer follows, atomic, volatile and bulk ones, and whatever may be a mistake.
///
/// Each function returns where the access is really made. For a refused access that is a scratch
/// area, in which loads find zeros and stores harm nothing.
class AccessChecker {
public:
    /// A longer access cannot be sent to the scratch area.
    static constexpr std::size_t scratchBytes = 256;

    /// One end of a copy or a fill. Without a site, it is in a variable of the thread's own.
    struct BulkEnd {
        Address address;
        Address base;
        DeviceSite* site;
    };

    explicit AccessChecker(Executor& executor);

    LoadTarget load(Address address, Address base, DeviceSite& site);
    std::byte* store(Address address, Address base, DeviceSite& site, std::uint64_t value,
                     std::uint64_t taint);
    std::byte* atomic(Address address, Address base, DeviceSite& site, bool usesOldValue);
    /// These two also move the bytes. `unused` has a bit for each of the first 64 bytes that
    /// nothing reads afterwards, and that a GPU would therefore not load.
    void copy(const BulkEnd& to, const BulkEnd& from, std::size_t bytes, std::uint64_t unused);
    void fill(const BulkEnd& to, int byte, std::size_t bytes);
    std::byte* scratch();

    /// Makes shared memory never-written again, and fills it with zeros.
    void beginBlock();
    /// Has every window prepared anew, after the executor has changed which checks it makes.
    void resetWindows();

    [[nodiscard]] OpenAllocations& allocations() { return m_allocations; }
    [[nodiscard]] RowLengths& rowLengths() { return m_rowLengths; }

private:
    /// `open` is null where there is nothing more to check.
    struct Destination {
        std::byte* bytes;
        OpenAllocation* open;
    };

    Destination reach(const KernelAccess& access, DeviceSite& site);
    /// Its `bytes` are null if the access is refused.
    Destination reachBulk(const BulkEnd& end, std::size_t bytes, AccessKind kind);
    /// Looks for the allocation of an access that is not in the site's last one.
    Destination search(const KernelAccess& access, DeviceSite& site);
    OpenAllocation& openAllocation(TrackedAllocation& allocation, Address base);
    void prepare(OpenAllocation& open, bool forStores);

    /// Checks for races, and returns the taint of the value.
    ShadowByte checkRead(const KernelAccess& access, OpenAllocation& open);
    ShadowByte readUsedParts(const KernelAccess& whole, OpenAllocation& open, std::uint64_t unused);
    /// `stored` has the bytes that will be written, or is null if they are not known.
    void checkWrite(const KernelAccess& access, OpenAllocation& open, const void* stored);
    void checkConflict(const KernelAccess& access, OpenAllocation& open, Stamp earlier,
                       bool earlierWrites, Stamp now, bool unchanged = false);
    void addToCoverage(const KernelAccess& access, OpenAllocation& open, bool writes) const;
    ShadowByte taintOf(const KernelAccess& access, OpenAllocation& open);
    void setShadow(OpenAllocation& open, Address address, std::size_t bytes, std::uint64_t taint);

    Executor& m_executor;
    OpenAllocations m_allocations;
    OpenAllocation m_stacks;
    RowLengths m_rowLengths;
    alignas(64) std::array<std::byte, scratchBytes> m_scratch{};
};

} // namespace strideview::runtime

#pragma once

#include "core/runtime/check/race_detector.h"
#include "core/runtime/check/report.h"

// These functions word the findings about single loads and stores. The caller has already decided
// that the access is a mistake.

namespace strideview::runtime {

/// What a GPU does at an access that it notices.
inline constexpr std::string_view illegalAddress =
    "The kernel ends with cudaErrorIllegalAddress, which the next waiting call and every later one "
    "return.";

/// One load or store, with what a finding needs to describe it.
struct MemoryAccess {
    /// Who made the access, worded to start a sentence: "Thread 3 of block 0" or "The host".
    std::string who;
    bool byKernel = false;
    bool writes = false;
    Address address = 0;
    std::size_t bytes = 0;
    /// The allocation that the program meant to access, even if the address lies outside it. It is
    /// null for a null or wild pointer.
    TrackedAllocation* allocation = nullptr;
    /// For a kernel's access, the thread's number in the grid and the number of threads there.
    std::uint64_t thread = 0;
    std::uint64_t gridThreads = 0;
    /// The launch treats the allocation's size in bytes as its number of elements.
    bool allocatedByCount = false;

    /// Describes the access, as in "The host writes a[3]".
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::vector<Span> spans() const;
};

/// For an access outside its allocation, returns whether a real GPU would notice it and end the
/// kernel.
bool faultsOnGpu(const MemoryAccess& access);

Report hostTouchesDevice(const MemoryAccess& access);
/// `table` is the allocation that the pointer was loaded from, if that is known.
Report deviceTouchesHost(const MemoryAccess& access, TrackedAllocation* table);
/// `object` is the allocation that holds the object, if that is known.
Report virtualCallOnHostObject(const MemoryAccess& access, TrackedAllocation* object);
Report outOfBounds(const MemoryAccess& access);
/// Whether the access is so far from its allocation that an overflow of an int could explain it.
bool isFarAstray(const MemoryAccess& access);
/// Reports such an access in a run in which a multiplication on that line has overflowed.
Report outOfBoundsAfterOverflow(const MemoryAccess& access, Place overflow);
Report useAfterFree(const MemoryAccess& access);
Report misaligned(const MemoryAccess& access, std::size_t alignment);
Report paddingAccess(const MemoryAccess& access, bool harmless);
Report neverWrittenRead(const MemoryAccess& access);
/// Reports that a copy has brought never-written bytes of `source` to the host, which has then used
/// them.
Report neverWrittenCopy(TrackedAllocation& source, std::size_t offset);
/// That finding's message, for the element that the host has used.
std::string neverWrittenCopyText(std::string_view element);
/// Reports that the host has accessed memory that queued work may still be using. `work` names that
/// work, as in "the kernel scale" or "cudaMemcpyAsync".
Report missingSync(const MemoryAccess& access, std::string_view work, Place workPlace,
                   bool workWrites);

/// Reports that the program has ended without waiting for a kernel that prints.
Report lostOutput(std::string_view kernel);

/// Reports that the time between two events is asked for before `recorded` has been waited for.
/// `busy` says whether launches or copies are still ahead of that event.
Report eventNotReady(Place recorded, bool busy);

/// A launch, a copy or a memset that touches the same bytes as work in another stream.
struct StreamParty {
    /// Such as "the kernel scale" or "cudaMemcpy".
    std::string name;
    Place place;
    bool writes = false;
};

Report streamsClash(TrackedAllocation& allocation, std::size_t offset, const StreamParty& earlier,
                    const StreamParty& later, bool inDefaultStream);

/// One of the two threads in a race, or in a pair of barriers that do not match.
struct RaceParty {
    std::string thread;
    Place place;
    bool writes = false;
    bool atomic = false;
};

/// The finding is placed at the line of `first`, and the line of `second` becomes a related line.
/// `lastBarrier` is the one that the running block has passed last, if any.
Report race(const MemoryAccess& access, const RaceParty& first, const RaceParty& second,
            RaceKind kind, bool sameBlock, Place lastBarrier);
/// Rewords a race whose plain read has turned out to decide only whether an atomic is made.
Report readGuardsAtomic(Report race);
Report barrierDivergence(const RaceParty& first, const RaceParty& second);
/// Reports that `ended` has gone round the barrier at which the other thread waits.
Report barrierSkipped(const RaceParty& waiting, std::string_view ended);

Report laneOutsideMask(std::string_view thread, std::uint32_t lane, std::uint32_t mask);
/// Reports that a thread has used a value which a shuffle has fetched from a lane that took no
/// part. If its warp has fewer than 32 lanes, `shortBlockThreads` is the size of the block, and
/// otherwise 0.
Report absentLane(std::string_view thread, std::size_t shortBlockThreads);
/// Reports that a thread reads from the extern __shared__ array `lost` what was stored in `other`.
Report sharedAlias(std::string_view thread, std::string_view lost, std::string_view other,
                   Place readAt);

} // namespace strideview::runtime

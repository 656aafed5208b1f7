#pragma once

#include "core/runtime/check/race_detector.h"
#include "core/runtime/check/report.h"

// These functions word the findings about single loads and stores. The caller has already decided
// that the access is a mistake.

namespace strideview::runtime {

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
Report outOfBounds(const MemoryAccess& access);
Report useAfterFree(const MemoryAccess& access);
Report misaligned(const MemoryAccess& access, std::size_t alignment);
Report paddingAccess(const MemoryAccess& access, bool harmless);
Report neverWrittenRead(const MemoryAccess& access);
/// Reports that a copy has brought never-written bytes of `source` to the host, which has then used
/// them.
Report neverWrittenCopy(TrackedAllocation& source, std::size_t offset);
/// Reports that the host has accessed memory that queued work may still be using. `work` names that
/// work, as in "the kernel scale" or "cudaMemcpyAsync".
Report missingSync(const MemoryAccess& access, std::string_view work, Place workPlace,
                   bool workWrites);

/// Reports that the program has ended without waiting for a kernel that prints.
Report lostOutput(std::string_view kernel);

/// One of the two threads in a race, or in a pair of barriers that do not match.
struct RaceParty {
    std::string thread;
    Place place;
    bool writes = false;
};

/// The finding is placed at the line of `first`, and the line of `second` becomes a related line.
Report race(const MemoryAccess& access, const RaceParty& first, const RaceParty& second,
            RaceKind kind, bool sameBlock);
Report barrierDivergence(const RaceParty& first, const RaceParty& second);

} // namespace strideview::runtime

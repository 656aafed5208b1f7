#pragma once

#include "core/runtime/check/race_detector.h"
#include "core/runtime/check/report.h"

// The words for findings about single loads and stores.

namespace strideview::runtime {

struct MemoryAccess {
    /// "Thread 3 of block 0", or "The host".
    std::string who;
    bool byKernel = false;
    bool writes = false;
    Address address = 0;
    std::size_t bytes = 0;
    /// The allocation that it means; null for a null or wild pointer.
    TrackedAllocation* allocation = nullptr;

    /// "The host writes a[3]"
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::vector<Span> spans() const;
};

/// Whether a real GPU notices this access outside its allocation, and ends the kernel.
bool faultsOnGpu(const MemoryAccess& access);

Report hostTouchesDevice(const MemoryAccess& access);
/// `table` is the allocation that the pointer was loaded from, if that is known.
Report deviceTouchesHost(const MemoryAccess& access, TrackedAllocation* table);
Report outOfBounds(const MemoryAccess& access);
Report useAfterFree(const MemoryAccess& access);
Report misaligned(const MemoryAccess& access, std::size_t alignment);
Report paddingAccess(const MemoryAccess& access, bool harmless);
Report neverWrittenRead(const MemoryAccess& access);
/// A copy to the host has carried never-written bytes of `source`, and the host has used them.
Report neverWrittenCopy(TrackedAllocation& source, std::size_t offset);
/// `work` is "the kernel scale" or "cudaMemcpyAsync".
Report missingSync(const MemoryAccess& access, std::string_view work, Place workPlace,
                   bool workWrites);

Report lostOutput(std::string_view kernel);

struct RaceParty {
    std::string thread;
    Place place;
    bool writes = false;
};

/// `first` is the party that the finding's line belongs to.
Report race(const MemoryAccess& access, const RaceParty& first, const RaceParty& second,
            RaceKind kind, bool sameBlock);
Report barrierDivergence(const RaceParty& first, const RaceParty& second);

} // namespace strideview::runtime

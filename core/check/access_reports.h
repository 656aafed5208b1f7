#pragma once

#include "core/check/race_detector.h"
#include "core/check/report.h"

// The words for findings about single loads and stores.

namespace strideview {

struct Touch {
    /// "Thread 3 of block 0", or "The host".
    std::string who;
    bool byKernel = false;
    bool writes = false;
    Address address = 0;
    std::size_t bytes = 0;
    /// The block that it means; null for a null or wild pointer.
    MemoryBlock* block = nullptr;

    /// "The host writes a[3]"
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::vector<Span> spans() const;
};

/// Whether a real GPU notices this access outside its block, and ends the kernel.
bool faultsOnGpu(const Touch& touch);

Report hostTouchesDevice(const Touch& touch);
/// `table` is the block that the pointer was loaded from, if that is known.
Report deviceTouchesHost(const Touch& touch, MemoryBlock* table);
Report outOfBounds(const Touch& touch);
Report useAfterFree(const Touch& touch);
Report misaligned(const Touch& touch, std::size_t alignment);
Report paddingAccess(const Touch& touch, bool harmless);
Report neverWrittenRead(const Touch& touch);
/// A copy to the host has carried never-written bytes of `source`, and the host has used them.
Report neverWrittenCopy(MemoryBlock& source, std::size_t offset);
/// `work` is "the kernel scale" or "cudaMemcpyAsync".
Report missingSync(const Touch& touch, std::string_view work, Place workPlace, bool workWrites);

Report lostOutput(std::string_view kernel);

struct RaceParty {
    std::string thread;
    Place place;
    bool writes = false;
};

/// `first` is the party that the finding's line belongs to.
Report race(const Touch& touch, const RaceParty& first, const RaceParty& second, RaceKind kind,
            bool sameBlock);
Report barrierDivergence(const RaceParty& first, const RaceParty& second);

} // namespace strideview

#pragma once

#include "core/runtime/check/race_detector.h"
#include "core/runtime/check/tracked_allocation.h"
#include "core/runtime/costs/counted_access.h"
#include "core/runtime/hooks.h"

#include <atomic>

// The executor's state as the checks that are inlined into a kernel see it.

namespace strideview::runtime {

class Scheduler;

/// A size or an index in x, y and z. It has the layout of CUDA's uint3 and dim3.
using Triple = std::array<std::uint32_t, 3>;

/// The range of offsets in an allocation that has been written. It is empty while `end` is 0.
struct DirtyRange {
    std::size_t begin = tooLarge;
    std::size_t end = 0;

    void add(std::size_t offset, std::size_t bytes) {
        begin = std::min(begin, offset);
        end = std::max(end, offset + bytes);
    }
};

struct RecentRead {
    Address address;
    const Site* site;
};

/// The state of the block and the thread that one executor is running.
struct ExecutionContext {
    /// How many accesses the executor has checked in this launch.
    std::uint64_t accesses = 0;
    /// While this is not 0, device code calls the executor at the start of every source line.
    std::atomic<std::uint8_t> stopsAtLines = 0;
    /// The last reads of the running thread since it was resumed, as a ring.
    std::size_t readCount = 0;
    std::array<RecentRead, 4> recentReads{};

    Scheduler* scheduler = nullptr;
    /// Where the threads of a resumable kernel keep their values while they wait.
    std::byte* frames = nullptr;
    std::uint64_t frameBytes = 0;

    /// The threadIdx of each thread of a block, by the thread's number.
    const Triple* threadIndices = nullptr;
    Triple blockIndex{};
    Triple blockSize{};
    Triple gridSize{};

    /// The number in the grid of the block's first thread, plus one.
    std::uint32_t firstWriter = 0;

    /// Each thread's place in its log of accesses. This is null unless the block's costs are
    /// counted.
    LogCursor* logCursors = nullptr;
    /// What a function that is being called starts its keys from. See LoggedAccess.
    std::uint64_t callKey = 0;

    /// It also holds the number of the running thread.
    RaceDetector races;

    /// The position from which a function that leads to a printf is being called.
    const PrintPosition* printPosition = nullptr;
    /// How many recursive calls each thread is in, and how many a GPU's stack could hold at most.
    std::uint32_t* callDepths = nullptr;
    std::uint64_t mostCallDepth = 0;

    void rememberRead(Address address, const Site* site) {
        recentReads[readCount++ % recentReads.size()] = {address, site};
    }
};

/// Where a load really goes, and the taint of the value that it finds there.
struct LoadTarget {
    void* bytes;
    std::uint64_t taint;
};

} // namespace strideview::runtime

/// The context of the executor that is running on this thread of the host, or null.
// NOLINTNEXTLINE(readability-identifier-naming): the compiler pass refers to it by this name
extern "C" constinit thread_local strideview::runtime::ExecutionContext* __sv_context;

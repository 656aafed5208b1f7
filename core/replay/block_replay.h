#pragma once

#include "core/replay/symbols.h"

#include <span>

namespace strideview {

enum class BlockEventKind : std::uint8_t {
    Load,
    Store,
    /// The store of an atomic. It follows the Load of the old value.
    Atomic,
    /// A variable gets a value.
    Assignment,
};

/// One thing that one thread of a block has done. A copy of a struct makes one for each cell.
struct BlockEvent {
    /// The value that was loaded, stored or assigned.
    std::uint64_t bits = 0;
    /// From the array's start. It lies outside the array if the access was out of bounds.
    std::int64_t offset = 0;
    /// An index into KernelSymbols::arrays or, for an assignment, into KernelSymbols::variables.
    std::uint32_t target = 0;
    /// The thread's number in the block, with x fastest.
    std::uint16_t thread = 0;
    BlockEventKind kind = BlockEventKind::Load;
    std::uint8_t bytes : 7 = 0;
    /// The value of this load or store flows into no store to global memory, and steers no branch,
    /// address or call. It is never set in a block that was cut short.
    bool unused : 1 = false;

    [[nodiscard]] bool stores() const {
        return kind == BlockEventKind::Store || kind == BlockEventKind::Atomic;
    }
};

/// A source line, or the part of one up to a branch, that some threads of a block go through
/// together: they are in the same round of every loop, and in the same call of its function.
struct BlockStep {
    /// An index into KernelSymbols::files.
    std::uint32_t file = 0;
    std::uint32_t line = 0;
    std::uint32_t scope = 0;
    /// 1 if the step is a __syncthreads(), and otherwise 0.
    std::uint32_t barrier = 0;
    /// Where its events start in BlockReplay::events. They end where those of the next step start.
    std::uint32_t firstEvent = 0;
    /// Where its warps' masks start in BlockReplay::activeLanes.
    std::uint32_t firstMask = 0;
};

enum class BlockEnding : std::uint8_t {
    Finished,
    /// A thread has failed, which ends the kernel. The threads after it have not come as far.
    Failed,
    /// It has made too many steps, so only each thread's first ones are listed.
    CutShort,
};

/// All that one block of a launch has done, as steps that its threads take in lockstep.
///
/// The simulator really runs one thread after another from barrier to barrier. Without a race that
/// gives the same values. With one, a Load still has the value that its thread really got.
struct BlockReplay {
    /// The launch's step in the trace, and the block's number in the grid.
    std::size_t launchStep = 0;
    std::uint64_t block = 0;
    std::uint32_t threads = 0;
    /// Its arrays are those that the block has reached.
    KernelSymbols symbols{};
    /// There is at least one.
    std::vector<BlockStep> steps{};
    /// Within a step, each thread's events are in its own order.
    std::vector<BlockEvent> events{};
    /// Masks of 32 lanes, one for each warp. Steps with the same active threads share theirs.
    std::vector<std::uint32_t> activeLanes{};
    BlockEnding ending = BlockEnding::Finished;
    /// If it has failed, the thread and the step at which it did.
    std::uint32_t failedThread = 0;
    std::uint32_t failedStep = 0;

    [[nodiscard]] std::span<const BlockEvent> eventsOf(std::size_t step) const;
    /// The step that an index into `events` belongs to.
    [[nodiscard]] std::size_t stepOfEvent(std::size_t event) const;
    [[nodiscard]] bool isActive(std::size_t step, std::uint32_t thread) const;
    [[nodiscard]] std::uint32_t activeThreads(std::size_t step) const;
    [[nodiscard]] SourcePlace placeOf(std::size_t step) const;
    /// The steps that are barriers, in order.
    [[nodiscard]] std::vector<std::size_t> barrierSteps() const;
};

std::string encode(const BlockReplay& replay);
/// Throws an Error if the bytes are damaged. Every index in the result is in range.
BlockReplay decodeBlockReplay(std::span<const std::byte> bytes);

} // namespace strideview

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace strideview::runtime {

inline constexpr std::uint32_t warpLanes = 32;

enum class AccessMode : std::uint8_t {
    Plain,
    Volatile,
    Atomic,
    /// A plain store of the value that was there already.
    Unchanged,
};

enum class RaceKind : std::uint8_t {
    Harmful,
    /// The store writes the value that is there already.
    EqualValues,
    /// The accesses are volatile and within one warp, which is safe only if it runs in lockstep.
    Lockstep,
    /// A plain read races with an atomic. That is harmless if the reader goes on to an atomic of
    /// its own.
    Peek,
    /// The writer has a fence and then signals, but the write comes after that fence.
    UnfencedWrite,
    /// The writer's fence or its signal reaches only its own block.
    BlockFence,
    /// Two atomics of different blocks. That is a race only if one of them is for its block alone.
    BlockAtomic,
    /// Two volatile writes in a launch that uses fences. That is no race if the word is a flag.
    VolatileWrites,
};

inline bool isHarmful(RaceKind kind) {
    return kind != RaceKind::EqualValues && kind != RaceKind::Lockstep && kind != RaceKind::Peek;
}

/// The threads for which a fence or an atomic has its effect.
enum class ThreadScope : std::uint8_t { Block, Device };

/// Describes the last read or write of four bytes: when it was made, by which thread of its block,
/// at which site, to which of the bytes, and how. The tick is in the high bits, so later stamps are
/// larger numbers.
class Stamp {
public:
    /// Sites with higher numbers share this one.
    static constexpr std::uint32_t lastSite = 0xffff;

    static constexpr std::uint64_t threadBits = std::uint64_t{0x3ff} << 22;

    Stamp() = default;
    explicit Stamp(std::uint64_t bits) : m_bits(bits) {}

    [[nodiscard]] std::uint64_t bits() const { return m_bits; }
    [[nodiscard]] std::uint32_t tick() const { return static_cast<std::uint32_t>(m_bits >> 32); }
    [[nodiscard]] std::uint32_t thread() const { return m_bits >> 22 & 0x3ff; }
    [[nodiscard]] std::uint32_t site() const { return m_bits >> 6 & 0xffff; }
    [[nodiscard]] std::uint32_t mask() const { return m_bits >> 2 & 0xf; }
    [[nodiscard]] AccessMode mode() const { return static_cast<AccessMode>(m_bits & 3); }
    [[nodiscard]] Stamp withMask(std::uint32_t bytes) const {
        return Stamp((m_bits & ~std::uint64_t{0xf << 2}) | bytes << 2);
    }

private:
    std::uint64_t m_bits = 0;
};

/// Tells whether an earlier access is ordered before the running thread's.
///
/// Blocks run one after another, and one clock ticks at every launch, block and synchronisation.
/// So a stamp's tick says which launch, block and interval between barriers it is from, and no
/// stamp is ever cleared. Fences are followed by the block, not by the thread, which can miss a
/// race but not invent one.
class RaceDetector {
public:
    void beginLaunch();
    void beginBlock();
    void setThread(std::uint32_t thread) {
        m_now = firstStampOf(m_tick) | std::uint64_t{thread} << 22;
    }
    /// The number in its block of the running thread.
    [[nodiscard]] std::uint32_t thread() const { return Stamp(m_now).thread(); }

    void barrier();
    void warpSync(std::uint32_t warp, std::uint32_t lanes, bool wholeWarp);
    void fence(ThreadScope scope = ThreadScope::Device);
    /// Call this at an atomic or volatile access. After a fence, those hand data to other threads.
    /// Only one that `reads` can also learn that data has been handed to this thread.
    void signal(ThreadScope scope = ThreadScope::Device, bool reads = true) {
        if (m_blockFenceTick != 0) {
            release(scope);
        }
        if (reads) {
            m_blockAcquired = m_blockAcquired || scope == ThreadScope::Device;
            m_signalTicks[thread()] = m_tick;
        }
    }
    /// The program looks at what an atomic or volatile access has read, so it may be using flags.
    void notePoll() { m_launchPolled = true; }
    /// An atomic on global memory is for its block alone.
    void noteBlockAtomic() { m_launchHasBlockAtomics = true; }
    /// Whether two atomics of this launch can race with each other.
    [[nodiscard]] bool atomicsMayRace() const { return m_launchHasBlockAtomics; }
    [[nodiscard]] bool launchFenced() const { return m_launchFenced; }

    /// The stamp for an access of the running thread. `mask` has a bit for each of the four bytes.
    [[nodiscard]] Stamp stamp(std::uint32_t site, std::uint32_t mask, AccessMode mode) const {
        return Stamp(m_now | (site < Stamp::lastSite ? site : Stamp::lastSite) << 6 | mask << 2 |
                     static_cast<std::uint32_t>(mode));
    }

    /// The quick test. It is false for a stamp of an earlier launch or of this thread, or one that
    /// is behind a barrier.
    [[nodiscard, gnu::always_inline]] bool mayConflict(Stamp earlier, bool shared) const {
        if (earlier.bits() >= m_barrierStart) {
            asm volatile(""); // a branch is cheaper here than computing both answers
            return ((earlier.bits() ^ m_now) & Stamp::threadBits) != 0;
        }
        return !shared && earlier.bits() - m_launchStart < m_blockStart - m_launchStart;
    }

    /// The same test, which is also false if the two have no byte of the word in common.
    [[nodiscard, gnu::always_inline]] bool mayConflictIn(Stamp earlier, std::uint32_t mask,
                                                         bool shared) const {
        if (earlier.bits() < (shared ? m_barrierStart : m_launchStart)) [[likely]] {
            return false;
        }
        return mayConflict(earlier, shared) && (mask == 0xf || (earlier.mask() & mask) != 0);
    }

    /// Judges two accesses of one word that may conflict, of which at least one is a write.
    [[nodiscard]] std::optional<RaceKind> classify(Stamp earlier, bool earlierWrites, Stamp now,
                                                   bool nowWrites) const;

    /// For a stamp of this launch, whether a block before the running one has made it.
    [[nodiscard]] bool fromEarlierBlock(Stamp stamp) const { return stamp.bits() < m_blockStart; }
    /// The number in this launch of the block that made the stamp.
    [[nodiscard]] std::size_t blockOf(Stamp stamp) const;
    [[nodiscard]] std::uint32_t tick() const { return m_tick; }
    [[nodiscard]] std::uint32_t launchTick() const { return Stamp(m_launchStart).tick(); }
    /// Whether the clock has run out, so that races are no longer checked.
    [[nodiscard]] bool exhausted() const { return launchTick() == never; }

private:
    static constexpr std::uint32_t never = 0xffff'ffff;
    static constexpr std::size_t mostThreads = 1024;

    /// What a block has handed over with a fence and a later signal.
    struct Release {
        /// The ticks of that fence and of that signal.
        std::uint32_t fence = 0;
        std::uint32_t signal = 0;
    };

    struct BlockTicks {
        std::uint32_t start;
        Release toBlock{};
        Release toDevice{};
    };

    static std::uint64_t firstStampOf(std::uint32_t tick) { return std::uint64_t{tick} << 32; }
    void advance();
    void release(ThreadScope scope);
    /// `needsFence` is set for a write of data, which must come before the fence and not only
    /// before the signal.
    [[nodiscard]] bool ordered(Stamp earlier, bool needsFence) const;
    [[nodiscard]] bool inOwnWarp(Stamp earlier) const;
    /// For two accesses that are each atomic or volatile, and that nothing orders.
    [[nodiscard]] std::optional<RaceKind> classifySignals(Stamp earlier, Stamp now,
                                                          bool bothWrite) const;

    std::uint32_t m_tick = 0;
    /// The tick and the running thread, as they stand in a stamp.
    std::uint64_t m_now = 0;
    /// The lowest stamps of this launch, of this block, and since the block's last barrier.
    std::uint64_t m_launchStart = 0;
    std::uint64_t m_blockStart = 0;
    std::uint64_t m_barrierStart = 0;
    /// The ticks of the block's last fence of any scope, and of its last one for the device, or 0.
    std::uint32_t m_blockFenceTick = 0;
    std::uint32_t m_deviceFenceTick = 0;
    bool m_blockAcquired = false;
    bool m_launchFenced = false;
    bool m_launchPolled = false;
    bool m_launchHasBlockAtomics = false;
    std::vector<BlockTicks> m_blocks;
    std::array<std::uint32_t, mostThreads> m_signalTicks{};
    std::array<std::uint32_t, mostThreads / warpLanes> m_warpTicks{};
    /// For each thread and each lane of its warp, the tick of their last warp sync.
    std::array<std::array<std::uint32_t, warpLanes>, mostThreads> m_laneTicks{};
};

} // namespace strideview::runtime

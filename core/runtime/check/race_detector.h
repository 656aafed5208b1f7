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
    EqualValues,
    /// Volatile accesses within a warp.
    Lockstep,
    /// A plain read against an atomic: harmless if the reader goes on to an atomic of its own.
    Peek,
};

/// The last read or write of four bytes: when, by which thread of its block, at which instruction,
/// which of the bytes, and how.
class Stamp {
public:
    Stamp() = default;
    Stamp(std::uint32_t tick, std::uint32_t thread, std::uint32_t site, std::uint32_t mask,
          AccessMode mode)
        : m_bits(std::uint64_t{tick} << 32 | thread << 22 | site << 6 | mask << 2 |
                 static_cast<std::uint32_t>(mode)) {}

    [[nodiscard]] std::uint32_t tick() const { return static_cast<std::uint32_t>(m_bits >> 32); }
    [[nodiscard]] std::uint32_t thread() const { return m_bits >> 22 & 0x3ff; }
    [[nodiscard]] std::uint32_t site() const { return m_bits >> 6 & 0xffff; }
    [[nodiscard]] std::uint32_t mask() const { return m_bits >> 2 & 0xf; }
    [[nodiscard]] AccessMode mode() const { return static_cast<AccessMode>(m_bits & 3); }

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
    void setThread(std::uint32_t thread) { m_thread = thread; }

    void barrier();
    void warpSync(std::uint32_t warp, std::uint32_t lanes, bool wholeWarp);
    void fence();
    /// After an atomic or volatile access: with a fence, these hand data from thread to thread.
    void signal();

    [[nodiscard]] Stamp stamp(std::uint32_t site, std::uint32_t mask, AccessMode mode) const {
        return {m_tick, m_thread, site, mask, mode};
    }

    /// The quick test: false if it is from an earlier launch or this thread, or behind a barrier.
    [[nodiscard]] bool mayConflict(Stamp earlier, bool shared) const {
        if (earlier.tick() >= m_barrierTick) {
            return earlier.thread() != m_thread;
        }
        return !shared && earlier.tick() >= m_launchTick && earlier.tick() < m_blockTick;
    }

    /// For two accesses of one word that may conflict, at least one of them a write.
    [[nodiscard]] std::optional<RaceKind> classify(Stamp earlier, bool earlierWrites, Stamp now,
                                                   bool nowWrites) const;

    /// The number in this launch of the block that made the stamp.
    [[nodiscard]] std::size_t blockOf(Stamp stamp) const;
    [[nodiscard]] std::uint32_t tick() const { return m_tick; }
    [[nodiscard]] std::uint32_t launchTick() const { return m_launchTick; }
    /// The clock has run out, and races are no longer checked.
    [[nodiscard]] bool exhausted() const { return m_launchTick == never; }

private:
    static constexpr std::uint32_t never = 0xffff'ffff;
    static constexpr std::size_t mostThreads = 1024;

    struct BlockTicks {
        std::uint32_t start;
        /// Accesses before this were followed by a fence and a signal.
        std::uint32_t released;
    };

    void advance();
    [[nodiscard]] bool ordered(Stamp earlier) const;

    std::uint32_t m_tick = 0;
    std::uint32_t m_launchTick = 0;
    std::uint32_t m_blockTick = 0;
    std::uint32_t m_barrierTick = 0;
    std::uint32_t m_thread = 0;
    bool m_blockFenced = false;
    bool m_blockSignalled = false;
    bool m_launchFenced = false;
    std::vector<BlockTicks> m_blocks;
    std::array<std::uint32_t, mostThreads> m_signalTicks{};
    std::array<std::uint32_t, mostThreads / warpLanes> m_warpTicks{};
    /// For each thread and each lane of its warp, when the two last met.
    std::array<std::array<std::uint32_t, warpLanes>, mostThreads> m_laneTicks{};
};

} // namespace strideview::runtime

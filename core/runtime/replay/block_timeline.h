#pragma once

#include "core/replay/block_replay.h"
#include "core/runtime/replay/traced_code.h"

#include <unordered_map>

namespace strideview::runtime {

/// Puts what the threads of a block do, one thread after another, into the order in which they
/// would do it in lockstep.
///
/// A position is a line, a loop's round or a call, inside the position of the round or call around
/// it. The positions thus form a tree, and walking that in the order of the code gives the steps.
class BlockTimeline {
public:
    /// The position outside all loops of the kernel.
    static constexpr std::uint32_t kernelPosition = 0;

    /// `files` has the index in KernelSymbols::files for each instruction.
    BlockTimeline(const TracedProgram& program, std::span<const std::uint32_t> files,
                  std::uint32_t threads);

    void beginBlock();
    /// These two return a position, or noIndex once the thread has been cut short.
    std::uint32_t enter(std::uint32_t thread, std::uint32_t outer, std::uint32_t instruction,
                        std::uint64_t round);
    std::uint32_t reachLine(std::uint32_t thread, std::uint32_t outer, std::uint32_t instruction);
    /// The event belongs to the last line that its thread has reached.
    void add(const BlockEvent& event, ValueId value);
    [[nodiscard]] bool cutShort() const { return m_cutShort; }

    /// Puts the steps into `replay`, and returns the step of each position.
    std::vector<std::uint32_t> makeSteps(BlockReplay& replay) const;
    /// Then puts the events into it, and returns the value of each.
    std::vector<ValueId> sortEvents(std::span<const std::uint32_t> stepOfPosition,
                                    BlockReplay& replay) const;
    [[nodiscard]] std::uint32_t lastLineOf(std::uint32_t thread) const {
        return m_threads[thread].line;
    }

private:
    struct Key {
        std::uint32_t outer = noIndex;
        std::uint32_t instruction = 0;
        std::uint64_t round = 0;

        bool operator==(const Key&) const = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const {
            return (key.outer * std::size_t{0x9e37'79b9} + key.instruction) * 0x85eb'ca6b +
                   key.round;
        }
    };
    struct Position {
        Key key;
        /// Where the last thread went from here, which is where the next one mostly goes too.
        std::uint32_t successor = kernelPosition;
        /// For a line, where its warps' masks start in m_masks.
        std::uint32_t firstMask = noIndex;
        std::uint32_t events = 0;
    };
    struct Thread {
        std::uint32_t position = kernelPosition;
        std::uint32_t line = noIndex;
        std::size_t events = 0;
        bool cut = false;
    };
    struct PlacedEvent {
        BlockEvent event;
        std::uint32_t position;
        ValueId value;
    };

    [[nodiscard]] std::vector<std::uint32_t> linesInOrder() const;
    [[nodiscard]] std::span<const std::uint32_t> masksOf(std::uint32_t position) const;
    [[nodiscard]] bool continuesStep(std::uint32_t before, std::uint32_t position,
                                     std::size_t eventsOfStep) const;

    const TracedProgram& m_program;
    std::span<const std::uint32_t> m_files;
    std::uint32_t m_warps;
    std::vector<Thread> m_threads;
    std::vector<Position> m_positions;
    std::unordered_map<Key, std::uint32_t, KeyHash> m_byKey;
    std::vector<std::uint32_t> m_masks;
    std::vector<PlacedEvent> m_events;
    bool m_cutShort = false;
};

} // namespace strideview::runtime

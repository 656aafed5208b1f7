#pragma once

#include "core/replay/block_replay.h"

#include <memory>

namespace strideview {

/// A cell of a shared array at one step.
struct SharedCell {
    std::uint64_t bits = 0;
    /// The index in BlockReplay::events of the store that last wrote its first byte. It is noIndex
    /// while the cell has never been written.
    std::uint32_t store = noIndex;
};

/// The state of a block after any of its steps: each thread's variables, and shared memory. A move
/// takes a few milliseconds at most, in either direction.
class BlockCursor {
public:
    /// It starts at step 0.
    explicit BlockCursor(std::shared_ptr<const BlockReplay> replay);

    [[nodiscard]] const BlockReplay& replay() const { return *m_replay; }
    [[nodiscard]] std::size_t step() const { return m_step; }
    /// A step beyond the last means the last.
    void seek(std::size_t step);

    /// The index in BlockReplay::events of the last assignment to a thread's variable, or noIndex
    /// if it has had none.
    [[nodiscard]] std::uint32_t lastAssignment(std::uint32_t thread, std::uint32_t variable) const;
    /// The variable's bits after this step.
    [[nodiscard]] std::optional<std::uint64_t> value(std::uint32_t thread,
                                                     std::uint32_t variable) const;
    /// Its bits before this step. They are the same unless the step assigns to it.
    [[nodiscard]] std::optional<std::uint64_t> valueBefore(std::uint32_t thread,
                                                           std::uint32_t variable) const;
    /// The variables that are in scope at this step, as indices into KernelSymbols::variables.
    [[nodiscard]] std::vector<std::uint32_t> variablesInScope() const;

    /// `array` is the index of a shared array, and cells are counted from its start.
    [[nodiscard]] SharedCell sharedCell(std::uint32_t array, std::size_t cell) const;

private:
    struct State {
        /// How many of the events have been applied.
        std::size_t applied = 0;
        /// The last event for each variable of each thread, and for each byte of each shared array.
        std::vector<std::uint32_t> assignments;
        std::vector<std::vector<std::uint32_t>> stores;
    };

    void applyUpTo(std::size_t endEvent);
    [[nodiscard]] std::size_t slotOf(std::uint32_t thread, std::uint32_t variable) const;

    std::shared_ptr<const BlockReplay> m_replay;
    std::size_t m_step = 0;
    /// For each variable, its column in State::assignments, or noIndex if it is never assigned.
    std::vector<std::uint32_t> m_columns;
    std::size_t m_columnCount = 0;
    /// For each assignment, the one to the same variable of the same thread before it.
    std::vector<std::uint32_t> m_previous;
    State m_state;
    /// The state at even distances, from which a move backwards starts.
    std::vector<State> m_checkpoints;
};

} // namespace strideview

#pragma once

#include "core/runtime/recorder/scope.h"

namespace strideview::runtime {

/// Gives allocations their names and types by following pointers from the variables in scope.
///
/// An allocation keeps its first name, so that swapping two pointers does not swap them in the
/// picture. The name is replaced in only two cases: a variable of a function nearer to main()
/// points to it, or the pointer has been stored from a variable into a table.
class Namer {
public:
    Namer(MemoryMap& memory, Scope& scope) : m_memory(memory), m_scope(scope) {}

    /// Follows the pointers of all variables. Usually it looks at only a few entries of each large
    /// table, so that filling a table row by row takes linear time. It looks at every entry only if
    /// one of `wanted` still has no name. The variable at the address `slot` is tried first.
    void walk(std::span<TrackedAllocation* const> wanted, Address slot);

    /// Returns the allocations that the last walk reached.
    [[nodiscard]] const std::vector<TrackedAllocation*>& reached() const { return m_reached; }
    /// Returns the pointer and struct variables that the last walk found to lead to an allocation
    /// that is named after them.
    [[nodiscard]] const std::vector<const Variable*>& owners() const { return m_owners; }

private:
    /// The expression that leads to a value, such as a.rows[2]. It is kept as a linked list on the
    /// stack, because most paths are never needed as text.
    struct Path {
        const Path* parent = nullptr;
        std::string_view member;
        std::optional<std::size_t> index{};
        /// Whether this part is a pointer, so that the next member is written with ->.
        bool pointer = false;

        [[nodiscard]] std::string text() const;
    };

    void pass(Address slot, bool thorough);
    void visitVariable(const Variable& variable);
    void visitElements(TrackedAllocation& allocation);
    void visitValue(const std::byte* value, const DataType& type, const Path& path);
    void followPointer(Address address, const DataType* target, const Path& path);

    MemoryMap& m_memory;
    Scope& m_scope;
    std::size_t m_walk = 0;
    bool m_thorough = false;
    /// The number of pointers that the current pass may still follow.
    std::size_t m_budget = 0;
    /// The budget of thorough passes. Every walk adds a little to it, which bounds their total
    /// time.
    std::size_t m_savedBudget = 1'000'000;
    std::size_t m_depth = 0;
    /// The variable that is being visited. It is null while the entries of a table are visited.
    const Variable* m_variable = nullptr;
    /// Whether the table entry that is being visited has given an allocation a new name.
    bool m_namedOne = false;
    std::vector<TrackedAllocation*> m_reached;
    std::vector<const Variable*> m_owners;
};

} // namespace strideview::runtime

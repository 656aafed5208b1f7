#pragma once

#include "core/runtime/recorder/scope.h"

namespace strideview::runtime {

/// Names and types the allocations by following pointers from the variables in scope.
///
/// An allocation keeps its first name, so that swapped pointers do not swap the picture. Only two
/// things replace it: a name nearer to main(), and the slot that a temporary's value has moved to.
class Namer {
public:
    Namer(MemoryMap& memory, Scope& scope) : m_memory(memory), m_scope(scope) {}

    /// Looks at a few slots of each table, and at all only while one of `wanted` has no name, so
    /// that filling a table row by row takes linear time. `slot` is looked at first.
    void walk(std::span<TrackedAllocation* const> wanted, Address slot);

    /// The allocations that the last walk has come to.
    [[nodiscard]] const std::vector<TrackedAllocation*>& reached() const { return m_reached; }
    /// The pointer and struct variables that it has found to lead to an allocation named after
    /// them.
    [[nodiscard]] const std::vector<const Variable*>& owners() const { return m_owners; }

private:
    /// The way to a value, kept as a chain on the stack: most are never needed as text.
    struct Path {
        const Path* parent = nullptr;
        std::string_view member;
        std::optional<std::size_t> index{};
        /// It is a pointer, and the next member is reached with an arrow.
        bool pointer = false;

        [[nodiscard]] std::string text() const;
    };

    void pass(Address slot, bool thorough);
    void visitVariable(const Variable& variable);
    void visitElements(TrackedAllocation& allocation);
    void visitValue(const std::byte* value, const DataType& type, const Path& path);
    void reach(Address address, const DataType* target, const Path& path);

    MemoryMap& m_memory;
    Scope& m_scope;
    std::size_t m_walk = 0;
    bool m_thorough = false;
    /// Pointers that this pass may still follow, and what thorough passes have saved up.
    std::size_t m_budget = 0;
    std::size_t m_credit = 1'000'000;
    std::size_t m_depth = 0;
    /// Set while the value is in a variable itself, and not in a table.
    const Variable* m_variable = nullptr;
    bool m_news = false;
    std::vector<TrackedAllocation*> m_reached;
    std::vector<const Variable*> m_owners;
};

} // namespace strideview::runtime

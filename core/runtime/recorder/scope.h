#pragma once

#include "core/runtime/check/memory_map.h"
#include "core/runtime/recorder/call_stack.h"

namespace strideview::runtime {

/// Presents the variables that are in scope at the current step as allocations. Those that the
/// compiler pass has registered are in the MemoryMap already. For any other, an allocation is kept
/// here from its first use until it goes out of scope.
class Scope {
public:
    explicit Scope(MemoryMap& memory) : m_memory(memory) {}

    /// Replaces the variables in scope. Returns the trace's ids of those that have gone out of
    /// scope.
    std::vector<BlockId> update(std::vector<Variable> variables);
    [[nodiscard]] const std::vector<Variable>& variables() const { return m_variables; }

    /// Returns the allocation that stands for the variable, with its name and type filled in.
    TrackedAllocation& allocationOf(const Variable& variable);
    /// Returns the variable or allocation that holds the address, or else the allocation that the
    /// address narrowly misses, or null.
    TrackedAllocation* allocationAt(Address address);

private:
    struct UnregisteredVariable {
        Dwarf_Off declaration;
        TrackedAllocation allocation;
    };

    MemoryMap& m_memory;
    std::vector<Variable> m_variables;
    std::map<Address, UnregisteredVariable> m_unregistered;
};

/// Gives an allocation the name and the type of a variable.
void nameAfter(TrackedAllocation& allocation, std::string_view name, const DataType& type);

} // namespace strideview::runtime

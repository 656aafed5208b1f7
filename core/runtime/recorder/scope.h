#pragma once

#include "core/runtime/check/memory_map.h"
#include "core/runtime/recorder/call_stack.h"

namespace strideview::runtime {

/// The variables in scope at the current step, as allocations. Those that the compiler pass has
/// made known are in the MemoryMap; the others are kept here, from their first use until they end.
class Scope {
public:
    explicit Scope(MemoryMap& memory) : m_memory(memory) {}

    /// Returns the recorded allocations whose variables have ended.
    std::vector<BlockId> update(std::vector<Variable> variables);
    [[nodiscard]] const std::vector<Variable>& variables() const { return m_variables; }

    /// Named and typed.
    TrackedAllocation& allocationOf(const Variable& variable);
    /// The allocation or variable that holds the address, or else the allocation that it narrowly
    /// misses.
    TrackedAllocation* allocationAt(Address address);

private:
    struct Kept {
        Dwarf_Off declaration;
        TrackedAllocation allocation;
    };

    MemoryMap& m_memory;
    std::vector<Variable> m_variables;
    std::map<Address, Kept> m_kept;
};

/// Gives an allocation the name and the type of a variable.
void nameAfter(TrackedAllocation& allocation, std::string_view name, const DataType& type);

} // namespace strideview::runtime

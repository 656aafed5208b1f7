#pragma once

#include "core/check/memory_map.h"
#include "core/program/recorder/call_stack.h"

namespace strideview {

/// The variables in scope at the current step, as blocks. Those that the compiler pass has made
/// known are in the MemoryMap; the others are kept here, from their first use until they end.
class Scope {
public:
    explicit Scope(MemoryMap& memory) : m_memory(memory) {}

    /// Returns the recorded blocks whose variables have ended.
    std::vector<BlockId> update(std::vector<Variable> variables);
    [[nodiscard]] const std::vector<Variable>& variables() const { return m_variables; }

    /// Named and typed.
    MemoryBlock& blockOf(const Variable& variable);
    /// The block or variable that holds the address, or else the block that it narrowly misses.
    MemoryBlock* blockAt(Address address);

private:
    struct Kept {
        Dwarf_Off declaration;
        MemoryBlock block;
    };

    MemoryMap& m_memory;
    std::vector<Variable> m_variables;
    std::map<Address, Kept> m_kept;
};

/// Gives a block the name and the type of a variable.
void nameAfter(MemoryBlock& block, std::string_view name, const DataType& type);

} // namespace strideview

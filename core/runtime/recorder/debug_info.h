#pragma once

#include "core/runtime/recorder/debug_types.h"
#include "core/runtime/recorder/sources.h"

#include <span>

namespace strideview::runtime {

/// A DWARF expression, which computes the address or the value of something at run time.
using Expression = std::span<const Dwarf_Op>;

/// One dimension of a variable-length array.
struct Bound {
    /// The length if there is no expression, and otherwise a number to add to the expression's
    /// value.
    std::size_t constant = 0;
    Expression expression{};
    /// Whether the expression gives the address of the value, and not the value itself.
    bool indirect = false;
};

/// A variable or a parameter as the program declares it.
struct Declaration {
    /// The offset of its entry in the DWARF, which is different for every declaration.
    Dwarf_Off id = 0;
    std::string_view name;
    /// The variable's type. For a variable-length array, which has `bounds`, it is the elements'
    /// type.
    const DataType* type = nullptr;
    Expression location{};
    std::vector<Bound> bounds{};
};

/// What is known of one instruction of the user's code.
struct CodePoint {
    /// The instruction's line. It is empty in a library's code.
    Place place;
    std::string_view function;
    Expression frameBase;
    /// The local variables that are in scope and have been declared at or before this line.
    std::vector<Declaration> locals;
};

/// Reads the running program's own DWARF debugging information, for lines, variables and types.
class DebugInfo {
public:
    explicit DebugInfo(Sources& sources);

    const CodePoint& at(Address instruction);
    std::vector<Declaration> parametersOf(Address function);
    /// Returns the global variables and the static locals that the user's files declare.
    [[nodiscard]] const std::vector<Declaration>& globals() const { return m_globals; }
    [[nodiscard]] DebugTypes& types() { return m_types; }

    /// Returns the offset that the loader has added to the addresses in the executable file.
    [[nodiscard]] Address bias() const { return m_bias; }
    [[nodiscard]] bool inProgram(Address instruction) const {
        return instruction - m_codeStart < m_codeBytes;
    }

private:
    void index(Dwarf_Die scope);
    [[nodiscard]] std::optional<Dwarf_Die> functionAt(Address fileAddress) const;
    /// It is empty for what a library declares.
    Place declaredAt(Dwarf_Die entry);
    /// For an instruction of a library function that has been inlined, returns the line of the
    /// user's call to it.
    Place inlinedAt(Dwarf_Die scope, Dwarf_Die unit, Address fileAddress);
    void addLocals(Dwarf_Die scope, Address fileAddress, CodePoint& point);
    std::optional<Declaration> declarationOf(Dwarf_Die variable, Address fileAddress);

    Sources& m_sources;
    DebugTypes m_types;
    Address m_bias = 0;
    Address m_codeStart = 0;
    std::size_t m_codeBytes = 0;
    std::map<Address, Dwarf_Die> m_functions;
    std::vector<Declaration> m_globals;
    std::map<Address, CodePoint> m_points;
};

} // namespace strideview::runtime

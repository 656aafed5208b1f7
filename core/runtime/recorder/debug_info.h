#pragma once

#include "core/runtime/recorder/debug_types.h"
#include "core/runtime/recorder/sources.h"

#include <span>

namespace strideview::runtime {

using Expression = std::span<const Dwarf_Op>;

/// One dimension of a variable-length array.
struct Bound {
    /// The length, or what is added to the expression's value.
    std::size_t constant = 0;
    Expression expression{};
    /// The expression gives the place of the value.
    bool indirect = false;
};

struct Declaration {
    /// Tells declarations apart.
    Dwarf_Off id = 0;
    std::string_view name;
    /// With bounds, what the array holds.
    const DataType* type = nullptr;
    Expression location{};
    std::vector<Bound> bounds{};
};

/// What is known of one instruction of the user's code.
struct CodePoint {
    /// Empty in a library's code.
    Place place;
    std::string_view function;
    Expression frameBase;
    /// The variables in scope that have been declared by then.
    std::vector<Declaration> locals;
};

/// The running executable's own DWARF.
class DebugInfo {
public:
    explicit DebugInfo(Sources& sources);

    const CodePoint& at(Address instruction);
    std::vector<Declaration> parametersOf(Address function);
    /// Those of the user's files, static locals included.
    [[nodiscard]] const std::vector<Declaration>& globals() const { return m_globals; }
    [[nodiscard]] DebugTypes& types() { return m_types; }

    /// What was added to the file's addresses when it was loaded.
    [[nodiscard]] Address bias() const { return m_bias; }
    [[nodiscard]] bool inProgram(Address instruction) const {
        return instruction - m_codeStart < m_codeBytes;
    }

private:
    void index(Dwarf_Die scope);
    [[nodiscard]] std::optional<Dwarf_Die> functionAt(Address fileAddress) const;
    bool declaredByUser(Dwarf_Die entry);
    /// The user's call, where a library's function has been inlined.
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

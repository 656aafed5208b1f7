#pragma once

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <optional>
#include <vector>

// These are inline so that the program can read debug information without linking the recorder.
namespace strideview::runtime {

/// There is none for void.
inline std::optional<Dwarf_Die> referredType(Dwarf_Die entry) {
    Dwarf_Attribute attribute;
    Dwarf_Die type;
    return dwarf_formref_die(dwarf_attr_integrate(&entry, DW_AT_type, &attribute), &type) != nullptr
               ? std::optional(type)
               : std::nullopt;
}

inline std::optional<Dwarf_Word> numberOf(Dwarf_Die entry, unsigned attribute) {
    Dwarf_Attribute found;
    Dwarf_Word number = 0;
    return dwarf_formudata(dwarf_attr_integrate(&entry, attribute, &found), &number) == 0
               ? std::optional(number)
               : std::nullopt;
}

inline std::vector<Dwarf_Die> childrenOf(Dwarf_Die entry) {
    std::vector<Dwarf_Die> children;
    Dwarf_Die child;
    for (int status = dwarf_child(&entry, &child); status == 0;
         status = dwarf_siblingof(&child, &child)) {
        children.push_back(child);
    }
    return children;
}

} // namespace strideview::runtime

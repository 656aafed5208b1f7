#pragma once

#include "core/runtime/check/data_type.h"
#include "core/runtime/recorder/dwarf_entries.h"

#include <deque>
#include <elfutils/libdw.h>
#include <map>

namespace strideview::runtime {

/// Converts the types in DWARF to DataTypes and owns them. Each is converted only once.
class DebugTypes {
public:
    /// Returns the type of a DWARF entry, or null for void and for a type without a size. For an
    /// array whose length is not constant, it returns the type of the elements.
    const DataType* typeOf(Dwarf_Die entry);
    const DataType* arrayOf(const DataType& element, std::size_t count);
    const DataType* scalar(ElementType type);

    /// Returns the DWARF entry of an entry's type, with typedefs and qualifiers stripped.
    static std::optional<Dwarf_Die> plainTypeOf(Dwarf_Die entry);

private:
    const DataType* convert(Dwarf_Die type);
    const DataType* convertArray(Dwarf_Die type);
    const DataType* convertStruct(Dwarf_Die type);
    const DataType* convertLibrary(Dwarf_Die type, DataType& made);
    const DataType* pointerTo(const DataType* target);
    void addFields(Dwarf_Die type, DataType& made);

    std::deque<DataType> m_types;
    std::map<Dwarf_Off, const DataType*> m_converted;
    std::map<std::pair<const DataType*, std::size_t>, const DataType*> m_arrays;
    std::map<const DataType*, const DataType*> m_pointers;
    std::map<ElementType, const DataType*> m_scalars;
};

/// Returns the name of a DWARF entry, which is empty if it has none.
std::string_view nameOf(Dwarf_Die entry);
/// Returns the length of one dimension of an array, if it is a constant.
std::optional<std::size_t> lengthOf(Dwarf_Die subrange);

} // namespace strideview::runtime

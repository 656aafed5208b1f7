#include "core/runtime/recorder/debug_types.h"

#include "core/runtime/libraries/thrust_types.h"

#include <algorithm>
#include <dwarf.h>
#include <fmt/core.h>
#include <ranges>

namespace strideview::runtime {
namespace {

std::optional<ElementType> elementTypeOf(Dwarf_Word encoding, std::size_t bytes) {
    const char letter = encoding == DW_ATE_float                                      ? 'f'
                        : encoding == DW_ATE_complex_float                            ? 'c'
                        : encoding == DW_ATE_boolean                                  ? 'b'
                        : encoding == DW_ATE_signed || encoding == DW_ATE_signed_char ? 'i'
                                                                                      : 'u';
    const auto* found = std::ranges::find_if(allElementTypes, [&](ElementType type) {
        return kindOf(type) == letter && elementBytes(type) == bytes;
    });
    return found != allElementTypes.end() ? std::optional(*found) : std::nullopt;
}

} // namespace

std::string_view nameOf(Dwarf_Die entry) {
    const char* name = dwarf_diename(&entry);
    return name != nullptr ? name : "";
}

std::optional<std::size_t> lengthOf(Dwarf_Die subrange) {
    const std::optional<Dwarf_Word> last = numberOf(subrange, DW_AT_upper_bound);
    return last ? *last + 1 : numberOf(subrange, DW_AT_count);
}

std::optional<Dwarf_Die> DebugTypes::plainTypeOf(Dwarf_Die entry) {
    std::optional<Dwarf_Die> type = referredType(entry);
    return type && dwarf_peel_type(&*type, &*type) == 0 ? type : std::nullopt;
}

const DataType* DebugTypes::typeOf(Dwarf_Die entry) {
    std::optional<Dwarf_Die> type = referredType(entry);
    if (!type) {
        return nullptr;
    }
    const Dwarf_Off key = dwarf_dieoffset(&*type);
    if (const auto known = m_converted.find(key); known != m_converted.end()) {
        return known->second;
    }
    const DataType* made = convert(*type);
    return m_converted[key] = made;
}

const DataType* DebugTypes::scalar(ElementType type) {
    const DataType*& known = m_scalars[type];
    if (known == nullptr) {
        known = &m_types.emplace_back(
            DataType{TypeKind::Scalar, std::string(cudaNameOf(type)), elementBytes(type), type});
    }
    return known;
}

const DataType* DebugTypes::arrayOf(const DataType& element, std::size_t count) {
    const DataType*& known = m_arrays[{&element, count}];
    if (known == nullptr) {
        std::string name = element.name;
        name.insert(elementOf(element).name.size(), fmt::format("[{}]", count));
        known = &m_types.emplace_back(DataType{.kind = TypeKind::Array,
                                               .name = name,
                                               .bytes = element.bytes * count,
                                               .target = &element,
                                               .holdsPointers = element.holdsPointers});
    }
    return known;
}

const DataType* DebugTypes::pointerTo(const DataType* target) {
    const DataType*& known = m_pointers[target];
    if (known == nullptr) {
        std::string name = target != nullptr ? target->name : "void";
        const bool toArray = target != nullptr && target->kind == TypeKind::Array;
        name.insert(toArray ? elementOf(*target).name.size() : name.size(), toArray ? "(*)" : "*");
        known = &m_types.emplace_back(DataType{.kind = TypeKind::Pointer,
                                               .name = name,
                                               .bytes = sizeof(Address),
                                               .target = target,
                                               .holdsPointers = true});
    }
    return known;
}

const DataType* DebugTypes::convert(Dwarf_Die type) {
    const std::string name(nameOf(type));
    const std::size_t bytes = numberOf(type, DW_AT_byte_size).value_or(0);
    switch (dwarf_tag(&type)) {
    case DW_TAG_typedef: {
        if (name == "cuFloatComplex" || name == "cuDoubleComplex") {
            return scalar(name == "cuFloatComplex" ? ElementType::Complex64
                                                   : ElementType::Complex128);
        }
        if (name == "cudaArray_t" || name == "cudaArray_const_t") {
            // The handle is followed as a pointer is, so that the array gets its variable's name.
            return &m_types.emplace_back(DataType{.kind = TypeKind::Pointer,
                                                  .name = name,
                                                  .bytes = sizeof(Address),
                                                  .holdsPointers = true});
        }
        if (name == "cudaStream_t" || name == "cudaEvent_t" || name == "cudaGraph_t" ||
            name == "cudaGraphExec_t") {
            return &m_types.emplace_back(DataType{TypeKind::Handle, name, sizeof(Address)});
        }
        const DataType* aliased = typeOf(type);
        if (aliased != nullptr && aliased->name.empty()) {
            // The struct in `typedef struct { ... } Name` has no name, and so takes the typedef's.
            // The cast is safe because this object owns the type.
            const_cast<DataType*>(aliased)->name = name;
        }
        return aliased;
    }
    case DW_TAG_const_type:
    case DW_TAG_volatile_type:
    case DW_TAG_restrict_type:
        return typeOf(type);
    case DW_TAG_pointer_type:
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type:
        return pointerTo(typeOf(type));
    case DW_TAG_array_type:
        return convertArray(type);
    case DW_TAG_base_type:
    case DW_TAG_enumeration_type:
        if (const auto element =
                elementTypeOf(numberOf(type, DW_AT_encoding).value_or(DW_ATE_signed), bytes)) {
            return &m_types.emplace_back(DataType{TypeKind::Scalar, name, bytes, *element});
        }
        break;
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
        return bytes != 0 ? convertStruct(type) : nullptr;
    default:
        break;
    }
    return bytes != 0 ? &m_types.emplace_back(DataType{TypeKind::Struct, name, bytes}) : nullptr;
}

const DataType* DebugTypes::convertArray(Dwarf_Die type) {
    const DataType* made = typeOf(type);
    const std::vector<Dwarf_Die> dimensions = childrenOf(type);
    for (const Dwarf_Die& dimension : dimensions | std::views::reverse) {
        const std::size_t length = lengthOf(dimension).value_or(0);
        if (made == nullptr || length == 0) {
            break;
        }
        made = arrayOf(*made, length);
    }
    return made;
}

const DataType* DebugTypes::convertStruct(Dwarf_Die type) {
    if (const std::string_view name = nameOf(type); name == "__half" || name == "__nv_bfloat16") {
        return scalar(name == "__half" ? ElementType::Float16 : ElementType::BFloat16);
    }
    DataType& made = m_types.emplace_back(
        DataType{TypeKind::Struct, std::string(nameOf(type)), *numberOf(type, DW_AT_byte_size)});
    // The type is registered before its fields are converted, because they may point to it.
    m_converted[dwarf_dieoffset(&type)] = &made;
    const char* file = dwarf_decl_file(&type);
    if (file != nullptr && std::string_view(file).find("/c++/") != std::string_view::npos) {
        return convertLibrary(type, made);
    }
    if (made.name != "_IO_FILE") {
        addFields(type, made);
    }
    if (file != nullptr && std::string_view(file).find("/thrust/") != std::string_view::npos) {
        simplifyThrustType(made);
    }
    return &made;
}

/// Converts a type of the standard library to what users think of it as: std::array is an array,
/// std::complex is a scalar, and a vector or a smart pointer holds one pointer. The members of any
/// other such type are left out.
const DataType* DebugTypes::convertLibrary(Dwarf_Die type, DataType& made) {
    std::vector<Dwarf_Die> children = childrenOf(type);
    const auto parameter = std::ranges::find_if(children, [](Dwarf_Die& child) {
        return dwarf_tag(&child) == DW_TAG_template_type_parameter;
    });
    made.name = made.name.substr(0, made.name.find('<'));
    const DataType* held = parameter != children.end() ? typeOf(*parameter) : nullptr;
    if (held == nullptr) {
        return &made;
    }
    if (made.name == "array" && made.bytes >= held->bytes) {
        return arrayOf(*held, made.bytes / held->bytes);
    }
    if (made.name == "complex" && elementTypeOf(DW_ATE_complex_float, made.bytes) &&
        kindOf(held->scalar) == 'f') {
        return scalar(*elementTypeOf(DW_ATE_complex_float, made.bytes));
    }
    if (made.name == "vector" || made.name == "shared_ptr" || made.name == "unique_ptr") {
        // In a unique_ptr, a deleter that is not empty is stored before the pointer.
        made.fields = {
            {"", made.name == "unique_ptr" ? made.bytes - sizeof(Address) : 0, pointerTo(held)}};
        made.holdsPointers = true;
    }
    made.name += "<" + held->name + ">";
    return &made;
}

void DebugTypes::addFields(Dwarf_Die type, DataType& made) {
    for (Dwarf_Die& member : childrenOf(type)) {
        const std::optional<Dwarf_Word> place = numberOf(member, DW_AT_data_member_location);
        if (!place || dwarf_hasattr(&member, DW_AT_bit_size) != 0 ||
            dwarf_hasattr(&member, DW_AT_artificial) != 0) {
            continue;
        }
        const DataType* field = typeOf(member);
        if (field == nullptr || *place + field->bytes > made.bytes) {
            continue;
        }
        if (dwarf_tag(&member) == DW_TAG_inheritance || nameOf(member).empty()) {
            for (const DataField& inherited : field->fields) {
                made.fields.push_back({inherited.name, *place + inherited.offset, inherited.type});
            }
        } else {
            made.fields.push_back({std::string(nameOf(member)), *place, field});
        }
        made.holdsPointers = made.holdsPointers || field->holdsPointers;
    }
}

} // namespace strideview::runtime

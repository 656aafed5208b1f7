#pragma once

#include "core/trace/step.h"

namespace strideview::runtime {

struct DataType;

struct DataField {
    /// The name is empty for a member that the user never spells, such as the pointer in a
    /// std::vector.
    std::string name;
    std::size_t offset = 0;
    const DataType* type = nullptr;
};

/// A C++ type of the running program. Types are never destroyed, so pointers to them stay valid.
struct DataType {
    TypeKind kind = TypeKind::Scalar;
    std::string name;
    std::size_t bytes = 1;
    ElementType scalar = ElementType::UInt8;
    /// For a pointer, the type that it points to, or null for void. For an array, the type of its
    /// elements.
    const DataType* target = nullptr;
    std::vector<DataField> fields{};
    bool holdsPointers = false;
};

/// Strips all array dimensions from a type, so that float[3][4] gives float.
const DataType& elementOf(const DataType& type);

/// Returns the type of the scalar or pointer that lies at this byte offset in an array of `type`.
/// Returns null in a struct's padding and inside the standard library's types.
const DataType* leafAt(const DataType* type, std::size_t offset);

inline bool isPointer(const DataType* type) {
    return type != nullptr && type->kind == TypeKind::Pointer;
}

/// Whether the type is void or one byte wide, and so says nothing about what the memory holds.
inline bool isRawBytes(const DataType* type) {
    return type == nullptr || elementOf(*type).bytes == 1;
}

} // namespace strideview::runtime

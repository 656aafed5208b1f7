#pragma once

#include "core/trace/step.h"

namespace strideview::runtime {

struct DataType;

struct DataField {
    /// Empty where the user does not write it, as for a vector's pointer.
    std::string name;
    std::size_t offset = 0;
    const DataType* type = nullptr;
};

/// A type of a running program. Whoever makes one keeps it for the whole run.
struct DataType {
    TypeKind kind = TypeKind::Scalar;
    std::string name;
    std::size_t bytes = 1;
    ElementType scalar = ElementType::UInt8;
    /// What a pointer points to (null for void), or what an array holds.
    const DataType* target = nullptr;
    std::vector<DataField> fields{};
    bool holdsPointers = false;
};

/// The type inside any number of array dimensions.
const DataType& elementOf(const DataType& type);

/// The scalar or pointer at a byte of an array of `type`. Null in padding and in library types.
const DataType* leafAt(const DataType* type, std::size_t offset);

inline bool isPointer(const DataType* type) {
    return type != nullptr && type->kind == TypeKind::Pointer;
}

/// void and char say nothing about what the bytes hold.
inline bool isRawBytes(const DataType* type) {
    return type == nullptr || elementOf(*type).bytes == 1;
}

} // namespace strideview::runtime

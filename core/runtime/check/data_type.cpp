#include "core/runtime/check/data_type.h"

#include <algorithm>

namespace strideview::runtime {

const DataType& elementOf(const DataType& type) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): types are never temporaries
    return type.kind == TypeKind::Array ? elementOf(*type.target) : type;
}

const DataType* leafAt(const DataType* type, std::size_t offset) {
    if (type == nullptr) {
        return nullptr;
    }
    const DataType& element = elementOf(*type);
    if (element.kind != TypeKind::Struct) {
        return &element;
    }
    offset %= element.bytes;
    const auto field = std::ranges::find_if(element.fields, [offset](const DataField& candidate) {
        return offset - candidate.offset < candidate.type->bytes;
    });
    return field == element.fields.end() ? nullptr : leafAt(field->type, offset - field->offset);
}

} // namespace strideview::runtime

#pragma once

#include "core/runtime/check/data_type.h"

#include <algorithm>
#include <array>

namespace strideview::runtime {

/// Turns a struct of Thrust's into what users think of it as. A vector, a device_ptr or an iterator
/// holds one pointer, so that its memory gets the variable's name, and a complex is a scalar.
inline void simplifyThrustType(DataType& type) {
    constexpr std::array<std::string_view, 4> holders{"vector_base<", "device_ptr<", "pointer<",
                                                      "normal_iterator<"};
    if (type.name == "complex<float>" || type.name == "complex<double>") {
        type = {TypeKind::Scalar, "thrust::" + type.name, type.bytes,
                type.bytes == 8 ? ElementType::Complex64 : ElementType::Complex128};
        return;
    }
    if (type.name.starts_with("device_vector<") || type.name.starts_with("host_vector<")) {
        // It has inherited the pointer. The allocator is left out of its name.
        if (type.fields.size() == 1 && type.fields[0].type->target != nullptr) {
            type.name = type.name.substr(0, type.name.find('<') + 1) +
                        type.fields[0].type->target->name + ">";
        }
        return;
    }
    if (!type.holdsPointers || std::ranges::none_of(holders, [&](std::string_view name) {
            return type.name.starts_with(name);
        })) {
        return;
    }
    // A vector's allocator may have a pointer too, which comes before that to the elements.
    DataField held{"", 0, &type};
    while (held.type->kind == TypeKind::Struct) {
        const auto last =
            std::find_if(held.type->fields.rbegin(), held.type->fields.rend(),
                         [](const DataField& field) { return field.type->holdsPointers; });
        if (last == held.type->fields.rend()) {
            return;
        }
        held = {"", held.offset + last->offset, last->type};
    }
    type.fields = {held};
}

} // namespace strideview::runtime

#include "core/runtime/recorder/allocation_description.h"

namespace strideview::runtime {
namespace {

/// Works out the rows, columns and slices in which the allocation is drawn, from its pitch, from
/// its array type, or from the row length that kernels and copies have implied.
Shape shapeOf(const TrackedAllocation& allocation, const DataType& type) {
    const std::size_t elementBytes = elementOf(type).bytes;
    if (allocation.rows.pitchBytes != 0) {
        const std::size_t rows = allocation.bytes / allocation.rows.pitchBytes;
        const std::size_t columns = allocation.rows.widthBytes / elementBytes;
        return allocation.rows.perSlice != 0 ? Shape::stack(rows / allocation.rows.perSlice,
                                                            allocation.rows.perSlice, columns)
                                             : Shape::matrix(rows, columns);
    }
    const std::size_t elements = allocation.bytes / elementBytes;
    if (type.kind == TypeKind::Array && type.bytes <= allocation.bytes) {
        const DataType* row = &type;
        const DataType* slice = nullptr;
        for (; row->target->kind == TypeKind::Array; row = row->target) {
            slice = row;
        }
        const std::size_t columns = row->bytes / elementBytes;
        return slice != nullptr ? Shape::stack(allocation.bytes / slice->bytes,
                                               slice->bytes / row->bytes, columns)
                                : Shape::matrix(elements / columns, columns);
    }
    if (allocation.data.columns > 1 && allocation.data.columns < elements &&
        elements % allocation.data.columns == 0) {
        return Shape::matrix(elements / allocation.data.columns, allocation.data.columns);
    }
    return allocation.data.single ? Shape{1, 1, 1, 0} : Shape::vector(elements);
}

} // namespace

void AllocationDescriber::describe(const TrackedAllocation& allocation, Step& step) {
    static const auto& byte = *new DataType{TypeKind::Scalar, "byte"};
    const std::size_t rowBytes =
        allocation.rows.pitchBytes != 0 ? allocation.rows.widthBytes : allocation.bytes;
    const DataType& type = allocation.data.type != nullptr && allocation.elementBytes() <= rowBytes
                               ? *allocation.data.type
                               : byte;
    step.descriptions.push_back({allocation.record.id, allocation.name, idOf(elementOf(type), step),
                                 shapeOf(allocation, type)});
}

TypeId AllocationDescriber::idOf(const DataType& type, Step& step) {
    const auto [entry, isNew] = m_ids.try_emplace(&type, static_cast<TypeId>(m_ids.size()));
    if (isNew) {
        // The type gets its place in the list before its members are converted, because they may
        // refer back to it, as in a linked list.
        const std::size_t place = step.types.size();
        step.types.emplace_back();
        Type made{type.kind, type.name, type.bytes, type.scalar};
        if (type.target != nullptr) {
            made.target = idOf(*type.target, step);
        }
        for (const DataField& field : type.fields) {
            made.fields.push_back({field.name, field.offset, idOf(*field.type, step)});
        }
        step.types[place] = std::move(made);
    }
    return entry->second;
}

} // namespace strideview::runtime

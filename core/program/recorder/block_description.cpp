#include "core/program/recorder/block_description.h"

namespace strideview {
namespace {

/// Arrays of arrays become rows and slices.
Shape shapeOf(const MemoryBlock& block, const DataType& type) {
    const std::size_t elementBytes = elementOf(type).bytes;
    if (block.pitchBytes != 0) {
        const std::size_t rows = block.bytes / block.pitchBytes;
        const std::size_t columns = block.widthBytes / elementBytes;
        return block.rowsPerSlice != 0
                   ? Shape::stack(rows / block.rowsPerSlice, block.rowsPerSlice, columns)
                   : Shape::matrix(rows, columns);
    }
    const std::size_t elements = block.bytes / elementBytes;
    if (type.kind == TypeKind::Array && type.bytes <= block.bytes) {
        const DataType* row = &type;
        const DataType* slice = nullptr;
        for (; row->target->kind == TypeKind::Array; row = row->target) {
            slice = row;
        }
        const std::size_t columns = row->bytes / elementBytes;
        return slice != nullptr
                   ? Shape::stack(block.bytes / slice->bytes, slice->bytes / row->bytes, columns)
                   : Shape::matrix(elements / columns, columns);
    }
    if (block.columns > 1 && block.columns < elements && elements % block.columns == 0) {
        return Shape::matrix(elements / block.columns, block.columns);
    }
    return block.single ? Shape{1, 1, 1, 0} : Shape::vector(elements);
}

} // namespace

void BlockDescriber::describe(const MemoryBlock& block, Step& step) {
    static const auto& byte = *new DataType{TypeKind::Scalar, "byte"};
    const std::size_t rowBytes = block.pitchBytes != 0 ? block.widthBytes : block.bytes;
    const DataType& type =
        block.type != nullptr && block.elementBytes() <= rowBytes ? *block.type : byte;
    step.descriptions.push_back(
        {block.record.id, block.name, idOf(elementOf(type), step), shapeOf(block, type)});
}

TypeId BlockDescriber::idOf(const DataType& type, Step& step) {
    const auto [entry, isNew] = m_ids.try_emplace(&type, static_cast<TypeId>(m_ids.size()));
    if (isNew) {
        // Its place is taken first, because the types that it names may name it.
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

} // namespace strideview

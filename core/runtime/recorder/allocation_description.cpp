#include "core/runtime/recorder/allocation_description.h"

#include "core/runtime/recorder/size_expression.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

/// An allocation keeps no more than this many clues of one origin, and this many of its copies.
constexpr std::size_t mostClues = 6;
constexpr std::size_t mostCopies = 8;

/// The rows, columns and slices that an allocation has by its pitch or by its type, if any.
std::optional<Shape> certainShapeOf(const TrackedAllocation& allocation, const DataType& type) {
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
    return allocation.data.single ? std::optional(Shape{1, 1, 1, 0}) : std::nullopt;
}

/// Returns whether it has been added.
bool addCopy(std::vector<BlockId>& copies, BlockId id) {
    if (copies.size() == mostCopies || std::ranges::find(copies, id) != copies.end()) {
        return false;
    }
    copies.push_back(id);
    return true;
}

} // namespace

void AllocationDescriber::describe(const TrackedAllocation& allocation, Step& step) {
    static const auto& byte = *new DataType{TypeKind::Scalar, "byte"};
    const bool pitched = allocation.rows.pitchBytes != 0;
    const std::size_t rowBytes = pitched ? allocation.rows.widthBytes : allocation.bytes;
    const DataType& type = allocation.data.type != nullptr && allocation.elementBytes() <= rowBytes
                               ? *allocation.data.type
                               : byte;
    const BlockId id = allocation.record.id;
    m_described.resize(std::max(m_described.size(), indexOf(id) + 1));
    Described& described = m_described[indexOf(id)];
    described.latest = {id, allocation.name, idOf(elementOf(type), step), {}};
    described.bytes = allocation.bytes;
    described.elementBytes = elementOf(type).bytes;
    const std::optional<Shape> certain = certainShapeOf(allocation, type);
    described.certain = certain.has_value();
    if (certain) {
        described.latest.shape = *certain;
        described.latest.shapeSource = allocation.cudaArray ? "its extent"
                                       : pitched            ? "its pitch"
                                       : certain->rank > 1  ? "its declaration"
                                                            : "";
        described.declaredOnHost = !pitched && certain->rank > 1 && allocation.hostMayTouch();
        described.latest.hostColumns = described.declaredOnHost ? certain->columns : 0;
    } else {
        for (const auto& [strides, line] : allocation.host.indices) {
            addClue(id, clueFrom(ClueOrigin::Host, Strides(strides), line));
        }
        const std::size_t elements = allocation.bytes / described.elementBytes;
        std::erase_if(described.clues,
                      [](const ShapeClue& clue) { return clue.origin == ClueOrigin::Size; });
        if (const SizeExpression* size =
                allocation.data.sizes && &type != &byte
                    ? sizeFor(*allocation.data.sizes, allocation.name, elements)
                    : nullptr) {
            addClue(id, clueFrom(*size, elements, described.elementBytes));
        }
        reshape(described);
    }
    step.descriptions.push_back(described.latest);
}

void AllocationDescriber::describeReshaped(Step& step) {
    for (const BlockId id : m_withNewClues) {
        if (Described& described = m_described[indexOf(id)]; reshape(described)) {
            step.descriptions.push_back(described.latest);
        }
    }
    m_withNewClues.clear();
}

bool AllocationDescriber::reshape(Described& described) {
    if (described.certain) {
        return false;
    }
    std::vector<ShapeClue> clues = described.clues;
    for (const BlockId copy : described.copies) {
        for (ShapeClue clue : m_described[indexOf(copy)].clues) {
            clue.ofCopy = true;
            clue.origin =
                clue.origin == ClueOrigin::Host ? ClueOrigin::HostAtAnotherTime : clue.origin;
            // A pitch counts only for the copies that are made after it is known.
            if (clue.origin != ClueOrigin::Copy) {
                clues.push_back(std::move(clue));
            }
        }
    }
    GuessedShape guess = guessShape(clues, described.bytes, described.elementBytes);
    Description& latest = described.latest;
    const bool changed = guess.shape != latest.shape || guess.source != latest.shapeSource ||
                         guess.hostColumns != latest.hostColumns;
    latest.shape = guess.shape;
    latest.shapeSource = std::move(guess.source);
    latest.hostColumns = guess.hostColumns;
    return changed;
}

AllocationDescriber::Described* AllocationDescriber::find(const TrackedAllocation& allocation) {
    const BlockId id = allocation.record.id;
    return id != noBlock && indexOf(id) < m_described.size() ? &m_described[indexOf(id)] : nullptr;
}

void AllocationDescriber::addClue(BlockId id, const ShapeClue& clue) {
    Described& described = m_described[indexOf(id)];
    std::size_t alike = 0;
    for (const ShapeClue& known : described.clues) {
        if (known.origin == clue.origin && (known.sameStrides(clue) || ++alike == mostClues)) {
            return;
        }
    }
    described.clues.push_back(clue);
    m_withNewClues.insert(id);
    m_withNewClues.insert(described.copies.begin(), described.copies.end());
}

void AllocationDescriber::noteHostIndex(TrackedAllocation& allocation, IndexUse use) {
    std::vector<IndexUse>& known = allocation.host.indices;
    if (known.size() == mostClues ||
        std::ranges::find(known, use.strides, &IndexUse::strides) != known.end()) {
        return;
    }
    known.push_back(use);
    if (const Described* described = find(allocation)) {
        const ShapeClue clue = clueFrom(ClueOrigin::Host, Strides(use.strides), use.line);
        addClue(allocation.record.id, clue);
        for (const BlockId copy : described->currentCopies) {
            addClue(copy, clue);
        }
    }
}

void AllocationDescriber::noteKernelIndex(const TrackedAllocation& allocation,
                                          const ShapeClue& clue) {
    if (find(allocation) != nullptr) {
        addClue(allocation.record.id, clue);
    }
}

void AllocationDescriber::notePitch(const TrackedAllocation& allocation, std::size_t pitchBytes,
                                    std::uint32_t line) {
    if (const Described* described = find(allocation);
        described != nullptr && !described->certain) {
        addClue(allocation.record.id,
                {.origin = ClueOrigin::Copy,
                 .rowBytes = pitchBytes,
                 .source = fmt::format("the pitch of the copy on line {}", line)});
    }
}

void AllocationDescriber::noteCopy(TrackedAllocation& to, const TrackedAllocation& from) {
    Described* target = find(to);
    Described* source = find(from);
    if (target == nullptr || source == nullptr || target == source) {
        return;
    }
    for (const auto& [described, copy] :
         {std::pair(target, from.record.id), std::pair(source, to.record.id)}) {
        if (addCopy(described->copies, copy) && !m_described[indexOf(copy)].clues.empty()) {
            m_withNewClues.insert(described->latest.block);
        }
    }
    to.host.strides = 0;
    to.host.indices.clear();
    if (to.hostMayTouch()) {
        target->currentCopies = {from.record.id};
    }
    if (from.hostMayTouch()) {
        addCopy(source->currentCopies, to.record.id);
    }
    passOnClues(from, to.record.id);
    passOnClues(to, from.record.id);
}

void AllocationDescriber::passOnClues(const TrackedAllocation& allocation, BlockId copy) {
    for (const auto& [strides, line] : allocation.host.indices) {
        addClue(copy, clueFrom(ClueOrigin::Host, Strides(strides), line));
    }
    const Described& described = *find(allocation);
    for (const ShapeClue& clue : described.clues) {
        if (clue.origin == ClueOrigin::Copy) {
            addClue(copy, clue);
        }
    }
    if (const Shape& shape = described.latest.shape; described.certain && shape.rank > 1) {
        const std::size_t rowBytes = described.bytes / shape.totalRows();
        addClue(copy,
                {.origin = described.declaredOnHost ? ClueOrigin::Host : ClueOrigin::Copy,
                 .rowBytes = rowBytes,
                 .sliceBytes = shape.rank == 3 ? rowBytes * shape.rows : 0,
                 .source = fmt::format("the {} of {}",
                                       allocation.cudaArray              ? "extent"
                                       : allocation.rows.pitchBytes != 0 ? "pitch"
                                                                         : "declaration",
                                       allocation.name.empty() ? "its copy" : allocation.name)});
    }
}

void AllocationDescriber::noteHostStores(const TrackedAllocation& allocation) {
    if (Described* described = find(allocation)) {
        described->currentCopies.clear();
    }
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

#include "core/replay/cells.h"

#include <algorithm>
#include <cstring>
#include <fmt/format.h>

namespace strideview {
namespace {

/// Where a byte lies in an allocation's elements.
struct ElementPlace {
    std::size_t element;
    std::size_t offsetInElement;
    bool inPadding;
};

ElementPlace locate(const Trace& trace, const Block& block, std::size_t offset) {
    const std::size_t bytes = block.type ? trace.type(*block.type).bytes : 1;
    const std::size_t widthBytes = block.shape.columns * bytes;
    const std::size_t pitchBytes = std::max(block.allocation.pitchBytes, widthBytes);
    const std::size_t inRow = offset % pitchBytes;
    return {offset / pitchBytes * block.shape.columns +
                std::min(inRow / bytes, block.shape.columns - 1),
            inRow % bytes, inRow >= widthBytes};
}

/// The number or pointer inside an element that holds a byte.
struct Member {
    std::string path;
    std::size_t offset = 0;
    ElementType type = ElementType::UInt8;
};

Member memberAt(const Trace& trace, const Block& block, std::size_t offset) {
    // A damaged trace may have a type that contains itself.
    constexpr int deepest = 32;
    Member member;
    const Type* type = block.type ? &trace.type(*block.type) : nullptr;
    for (int depth = 0; type != nullptr && depth < deepest; ++depth) {
        const std::size_t within = offset - member.offset;
        if (type->kind == TypeKind::Scalar || type->kind == TypeKind::Pointer) {
            member.type = type->kind == TypeKind::Scalar ? type->scalar : ElementType::UInt64;
            return member;
        }
        const auto field = std::ranges::find_if(type->fields, [&](const Field& each) {
            return within - each.offset < trace.type(each.type).bytes;
        });
        if (type->kind == TypeKind::Array && type->target) {
            type = &trace.type(*type->target);
            member.path += fmt::format("[{}]", within / type->bytes);
            member.offset += within - within % type->bytes;
        } else if (field != type->fields.end()) {
            member.path += field->name.empty() ? "" : "." + field->name;
            member.offset += field->offset;
            type = &trace.type(field->type);
        } else {
            break;
        }
    }
    member.offset = offset;
    return member;
}

std::string nameOf(const Block& block) {
    return block.name.empty() ? "(no name)" : block.name;
}

} // namespace

Cell cellAt(const Trace& trace, BlockId block, std::size_t offset) {
    const ElementPlace place = locate(trace, trace.block(block), offset);
    const Member member = memberAt(trace, trace.block(block), place.offsetInElement);
    return {block, offset - place.offsetInElement + member.offset, member.type};
}

std::size_t elementAt(const Trace& trace, BlockId block, std::size_t offset) {
    return locate(trace, trace.block(block), offset).element;
}

std::optional<std::uint64_t> bitsAt(const Trace& trace, const Cell& cell, Moment moment) {
    const std::size_t bytes = elementBytes(cell.type);
    if (bytes > sizeof(std::uint64_t) ||
        cell.offset + bytes > trace.block(cell.block).allocation.bytes) {
        return std::nullopt;
    }
    const Contents contents = trace.read(cell.block, cell.offset, bytes, moment);
    std::uint64_t bits = 0;
    std::memcpy(&bits, contents.bytes.data(), bytes);
    return contents.all(ByteState::Recorded) ? std::optional(bits) : std::nullopt;
}

std::string cellName(const Trace& trace, BlockId block, std::size_t offset) {
    const Block& named = trace.block(block);
    const ElementPlace place = locate(trace, named, offset);
    if (place.inPadding || place.element >= named.shape.elements()) {
        return fmt::format("{} + {} B", nameOf(named), offset);
    }
    return nameOf(named) + named.shape.subscripts(named.shape.cellAt(place.element)) +
           memberAt(trace, named, place.offsetInElement).path;
}

std::string arrayName(const Trace& trace, const KernelArray& array) {
    return array.block != noBlock ? nameOf(trace.block(array.block)) : array.name;
}

std::string cellName(const Trace& trace, const KernelArray& array, std::int64_t offset) {
    const bool inside = static_cast<std::size_t>(offset) < array.bytes;
    if (array.block != noBlock && inside) {
        return cellName(trace, array.block, static_cast<std::size_t>(offset));
    }
    const Block* block = array.block != noBlock ? &trace.block(array.block) : nullptr;
    const auto bytes =
        static_cast<std::int64_t>(block != nullptr && block->type ? trace.type(*block->type).bytes
                                                                  : elementBytes(array.type));
    const std::int64_t cell = offset / bytes;
    if (inside && static_cast<std::int64_t>(array.bytes) == bytes) {
        return array.name;
    }
    if (offset < 0 || (array.axes.empty() && array.members.empty())) {
        return fmt::format("{}[{}]", arrayName(trace, array), cell);
    }
    auto rest = static_cast<std::size_t>(cell);
    std::string path;
    if (!array.members.empty()) {
        path = array.members[rest % array.members.size()];
        rest /= array.members.size();
    }
    for (std::size_t axis = array.axes.size(); axis-- > 0; rest /= array.axes[axis]) {
        path = fmt::format("[{}]{}", axis != 0 ? rest % array.axes[axis] : rest, path);
    }
    return array.name + path;
}

std::string variableText(const Trace& trace, std::size_t launchStep, const KernelSymbols& symbols,
                         const KernelVariable& variable, std::uint64_t bits) {
    if (!variable.pointer) {
        return valueText(variable.type, bits);
    }
    for (const KernelArray& array : symbols.arrays) {
        if (bits - array.address < array.bytes) {
            return bits == array.address
                       ? arrayName(trace, array)
                       : "&" + cellName(trace, array,
                                        static_cast<std::int64_t>(bits - array.address));
        }
    }
    const BlockId block = trace.blockAt(bits, launchStep);
    if (block == noBlock) {
        return bits == 0 ? "nullptr" : fmt::format("{:#x}", bits);
    }
    const std::size_t offset = bits - trace.block(block).allocation.address;
    return offset == 0 ? nameOf(trace.block(block)) : "&" + cellName(trace, block, offset);
}

std::array<std::uint32_t, 3> indexOf(const std::array<std::uint32_t, 3>& sizes,
                                     std::uint64_t number) {
    const std::uint64_t width = std::max(sizes[0], 1U);
    const std::uint64_t height = std::max(sizes[1], 1U);
    return {static_cast<std::uint32_t>(number % width),
            static_cast<std::uint32_t>(number / width % height),
            static_cast<std::uint32_t>(number / width / height)};
}

std::string indexText(const std::array<std::uint32_t, 3>& sizes, std::uint64_t number) {
    const std::array<std::uint32_t, 3> index = indexOf(sizes, number);
    const std::size_t axes = sizes[2] > 1 ? 3 : sizes[1] > 1 ? 2 : 1;
    return axes == 1 ? std::to_string(index[0])
                     : fmt::format("({})", fmt::join(std::span(index).first(axes), ", "));
}

std::string gridThreadText(const Launch& launch, std::uint64_t thread) {
    const std::uint64_t threads = std::max<std::uint64_t>(launch.blockThreads(), 1);
    return fmt::format("thread {} of block {}", indexText(launch.block, thread % threads),
                       indexText(launch.grid, thread / threads));
}

} // namespace strideview

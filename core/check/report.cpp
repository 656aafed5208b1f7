#include "core/check/report.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace strideview {

std::string_view nameOf(FindingKind kind) {
    constexpr std::array names{"host-touches-device",
                               "device-touches-host",
                               "table-as-data",
                               "partial-pointer",
                               "copy-overrun",
                               "copy-direction",
                               "pitch-mismatch",
                               "partial-element",
                               "padding-access",
                               "out-of-bounds",
                               "misaligned",
                               "uninitialised",
                               "use-after-free",
                               "bad-free",
                               "launch-config",
                               "race",
                               "barrier-divergence",
                               "missing-sync",
                               "leak"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string nameOf(const MemoryBlock& block) {
    if (!block.name.empty()) {
        return block.name;
    }
    return block.madeAt.line != 0 ? fmt::format("the block allocated on line {}", block.madeAt.line)
                                  : "a block of " + counted(block.bytes, "byte");
}

std::string elementName(const MemoryBlock& block, std::int64_t offset) {
    if (block.single && block.holds(block.address + static_cast<Address>(offset))) {
        return nameOf(block);
    }
    if (block.type == nullptr || block.name.empty() || block.single) {
        return fmt::format("byte {} of {}", offset, nameOf(block));
    }
    std::string name = block.name;
    const auto subscript = [&](std::size_t strideBytes) {
        const auto stride = static_cast<std::int64_t>(strideBytes);
        const std::int64_t index = offset / stride - (offset % stride < 0 ? 1 : 0);
        name += fmt::format("[{}]", index);
        offset -= index * stride;
    };
    if (block.pitchBytes != 0) {
        subscript(block.pitchBytes);
    }
    for (const DataType* type = block.type; type != nullptr;
         type = type->kind == TypeKind::Array ? type->target : nullptr) {
        subscript(type->bytes);
    }
    return name;
}

std::string sizeText(const MemoryBlock& block) {
    std::string bytes = counted(block.bytes, "byte");
    if (block.pitchBytes != 0) {
        return fmt::format("{} ({} of {} bytes, {} apart)", bytes,
                           counted(block.bytes / block.pitchBytes, "row"),
                           grouped(block.widthBytes), grouped(block.pitchBytes));
    }
    if (isRawBytes(block.type) || block.bytes % block.elementBytes() != 0) {
        return bytes;
    }
    const DataType& element = elementOf(*block.type);
    return fmt::format("{} ({})", bytes,
                       counted(block.bytes / element.bytes,
                               isPointer(&element) ? "pointer" : element.name + " value"));
}

std::string_view memoryText(const MemoryBlock& block) {
    switch (block.side) {
    case Side::Device:
        return block.kind == Storage::Shared ? "shared memory" : "device memory";
    case Side::Pinned:
        return "pinned host memory";
    case Side::Managed:
        return "managed memory";
    case Side::Host:
        break;
    }
    return block.registered ? "registered host memory" : "ordinary host memory";
}

std::string elementTypeName(const MemoryBlock& block) {
    return block.type != nullptr ? elementOf(*block.type).name : "element";
}

std::string lineText(Place place) {
    return place.line != 0 ? fmt::format("line {}", place.line) : "an earlier line";
}

} // namespace strideview

#include "core/runtime/check/report.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace strideview::runtime {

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
                               "leak",
                               "memset-value",
                               "element-type",
                               "shared-alias",
                               "warp-mask",
                               "constant-write",
                               "nvcc-refuses",
                               "texture",
                               "graph",
                               "library-argument"};
    return names.at(static_cast<std::size_t>(kind));
}

Report withCause(Report report, Cause cause) {
    report.title = std::move(cause.title);
    report.why = std::move(cause.why);
    report.fix = std::move(cause.fix);
    return report;
}

std::string nameOf(const TrackedAllocation& allocation) {
    if (!allocation.name.empty()) {
        return allocation.name;
    }
    return allocation.lines.made.line != 0
               ? fmt::format("the memory allocated on line {}", allocation.lines.made.line)
               : "an allocation of " + counted(allocation.bytes, "byte");
}

std::string elementName(const TrackedAllocation& allocation, std::int64_t offset) {
    if (allocation.data.single &&
        allocation.holds(allocation.address + static_cast<Address>(offset))) {
        return nameOf(allocation);
    }
    if (allocation.data.type == nullptr || allocation.name.empty() || allocation.data.single) {
        return fmt::format("byte {} of {}", offset, nameOf(allocation));
    }
    std::string name = allocation.name;
    const auto subscript = [&](std::size_t strideBytes) {
        const auto stride = static_cast<std::int64_t>(strideBytes);
        const std::int64_t index = offset / stride - (offset % stride < 0 ? 1 : 0);
        name += fmt::format("[{}]", index);
        offset -= index * stride;
    };
    if (allocation.cudaArray && allocation.rows.perSlice != 0) {
        subscript(allocation.rows.perSlice * allocation.rows.pitchBytes);
    }
    if (allocation.rows.pitchBytes != 0) {
        subscript(allocation.rows.pitchBytes);
    }
    for (const DataType* type = allocation.data.type; type != nullptr;
         type = type->kind == TypeKind::Array ? type->target : nullptr) {
        subscript(type->bytes);
    }
    return name;
}

std::string sizeText(const TrackedAllocation& allocation) {
    std::string bytes = counted(allocation.bytes, "byte");
    if (allocation.rows.pitchBytes != 0) {
        return fmt::format("{} ({} of {} bytes, {} apart)", bytes,
                           counted(allocation.bytes / allocation.rows.pitchBytes, "row"),
                           grouped(allocation.rows.widthBytes),
                           grouped(allocation.rows.pitchBytes));
    }
    if (isRawBytes(allocation.data.type) || allocation.bytes % allocation.elementBytes() != 0) {
        return bytes;
    }
    const DataType& element = elementOf(*allocation.data.type);
    return fmt::format("{} ({})", bytes,
                       counted(allocation.bytes / element.bytes,
                               isPointer(&element) ? "pointer" : element.name + " value"));
}

std::string_view memoryText(const TrackedAllocation& allocation) {
    switch (allocation.side) {
    case Side::Device:
        return allocation.cudaArray                 ? "a CUDA array"
               : allocation.kind == Storage::Shared ? "shared memory"
                                                    : "device memory";
    case Side::Pinned:
        return "pinned host memory";
    case Side::Managed:
        return "managed memory";
    case Side::Host:
        break;
    }
    return allocation.registered ? "registered host memory" : "ordinary host memory";
}

std::string elementTypeName(const TrackedAllocation& allocation) {
    return allocation.data.type != nullptr ? elementOf(*allocation.data.type).name : "element";
}

std::string lineText(Place place) {
    return place.line != 0 ? fmt::format("line {}", place.line) : "an earlier line";
}

} // namespace strideview::runtime

#include "core/trace/narration.h"

#include "core/base/text.h"
#include "core/trace/captions.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview {
namespace {

std::string resultOf(const Step& step, BlockId own) {
    const bool ofCuda = step.kind == CallKind::Launch || step.function.starts_with("cuda") ||
                        step.transfer || step.function.starts_with("thrust::malloc");
    if (step.status != Status::Success) {
        return ofCuda ? std::string(textOf(step.status).name) : "failed";
    }
    std::string result(ofCuda                         ? textOf(step.status).name
                       : step.kind == CallKind::Other ? ""
                                                      : "host call");
    if (step.transfer) {
        result += " · " + byteSize(step.transfer->to.packedBytes());
    } else if (step.kind == CallKind::Allocate && own != noBlock) {
        const Allocation& allocation = step.allocations.front();
        result += allocation.opaque ? " · a handle" : fmt::format(" · {:#x}", allocation.address);
        if (allocation.pitchBytes != 0) {
            result += fmt::format(" · pitch {}", allocation.pitchBytes);
        }
    } else if (step.repeats > 1) {
        result += fmt::format(" · {} launches", grouped(step.repeats));
    }
    return result;
}

} // namespace

std::string callText(const Step& step) {
    std::string arguments;
    for (const auto& [name, value] : step.arguments) {
        arguments += fmt::format("{}{}{}{}", arguments.empty() ? "" : ", ", name,
                                 name.empty() ? "" : " ", value);
    }
    return fmt::format("{}({})", step.function, arguments);
}

Narration narrate(const Trace& trace, const Step& step, std::optional<std::size_t> row,
                  std::optional<std::size_t> index) {
    const BlockId own = ownBlock(trace, step, index);
    return {callText(step), resultOf(step, own), captionOf(trace, step, row, own)};
}

BlockId ownBlock(const Trace& trace, const Step& step, std::optional<std::size_t> index) {
    BlockId id = noBlock;
    if (step.status != Status::Success) {
        return noBlock;
    }
    if (step.kind == CallKind::Free && !step.frees.empty()) {
        id = step.frees.front();
    } else if (step.kind == CallKind::Allocate && !step.allocations.empty()) {
        const Allocation& made = step.allocations.front();
        const auto described = std::ranges::find_if(step.descriptions, [&](const Description& one) {
            return trace.block(one.block).allocation == made;
        });
        id = described != step.descriptions.end() && !index
                 ? described->block
                 : trace.blockAt(made.address, index.value_or(trace.stepCount()));
    }
    // A call that does nothing may still come with the program's variables.
    return id != noBlock && trace.block(id).allocation.storage == Storage::Allocated ? id : noBlock;
}

std::string_view sideName(const Block& block) {
    constexpr std::array names{"host", "device", "pinned", "managed"};
    return names.at(static_cast<std::size_t>(block.allocation.side));
}

std::string displayName(const Trace& trace, BlockId id) {
    if (id == noBlock) {
        return "memory that was not recorded";
    }
    const Block& block = trace.block(id);
    return block.name.empty() ? "an allocation of " + byteSize(block.allocation.bytes) : block.name;
}

bool holdsPointers(const Trace& trace, const Block& block) {
    return block.type && trace.type(*block.type).kind == TypeKind::Pointer;
}

} // namespace strideview

#include "core/trace/narration.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace strideview {
namespace {

std::string_view sideName(const Block& block) {
    return block.onDevice() ? "device" : "host";
}

/// "3 float values", "5 pointers"
std::string contentsText(const Trace& trace, const Block& block, std::size_t bytes) {
    if (!block.type) {
        return "bytes";
    }
    const Type& type = trace.type(*block.type);
    return counted(bytes / type.bytes,
                   type.kind == TypeKind::Pointer ? "pointer" : type.name + " value");
}

std::string pitchCaption(const Trace& trace, const Block& block) {
    const std::size_t pitch = block.allocation.pitchBytes;
    const std::size_t width =
        block.shape.columns * (block.type ? trace.type(*block.type).bytes : 1);
    const std::string rows = block.shape.rank == 3
                                 ? fmt::format("{} of {}", counted(block.shape.slices, "slice"),
                                               counted(block.shape.rows, "row"))
                                 : counted(block.shape.rows, "row");
    if (pitch <= width) {
        return fmt::format("The device reserves {} in one block. A row's {} are already aligned, "
                           "so the pitch equals the width.",
                           rows, counted(width, "byte"));
    }
    return fmt::format("The device reserves {} in one block and pads each row from {} to {} bytes, "
                       "the pitch, so that every row starts aligned.",
                       rows, grouped(width), grouped(pitch));
}

std::string allocationCaption(const Trace& trace, const Step& step) {
    const BlockId id = step.descriptions.front().block;
    const Block& block = trace.block(id);
    if (block.allocation.pitchBytes != 0) {
        return pitchCaption(trace, block);
    }
    std::string caption =
        fmt::format("The {} reserves {} for {}", sideName(block), byteSize(block.allocation.bytes),
                    contentsText(trace, block, block.allocation.bytes));
    bool filled = false;
    const Block* table = nullptr;
    for (const Write& write : step.writes) {
        filled = filled || write.region.block == id;
        table = write.region.block == id ? table : &trace.block(write.region.block);
    }
    if (table != nullptr && table->onDevice() != block.onDevice()) {
        return fmt::format("{}. The address goes into {} on the host, which may keep it but never "
                           "follow it.",
                           caption, table->name);
    }
    caption += filled ? " and fills them" : "";
    if (table != nullptr) {
        return fmt::format("{}; the address goes into {}.", caption, table->name);
    }
    return caption + (filled ? "." : "; nothing is written there yet.");
}

std::string rowCaption(const Trace& trace, const Transfer& copy, std::size_t row) {
    const auto place = [&](const Region& end) {
        const std::string name = displayName(trace, end.block);
        if (end.slices == 1) {
            return fmt::format("{} × {} bytes into {}", row, end.pitchBytes, name);
        }
        return fmt::format("{} × {} + {} × {} bytes into {}", row / end.rows, end.slicePitchBytes,
                           row % end.rows, end.pitchBytes, name);
    };
    const std::string which =
        copy.to.slices == 1
            ? fmt::format("Row {}", row)
            : fmt::format("Row {} of slice {}", row % copy.to.rows, row / copy.to.rows);
    const bool padded = std::max(copy.from.pitchBytes, copy.to.pitchBytes) > copy.to.widthBytes;
    return fmt::format("{} is read {} and lands {}.{}", which, place(copy.from), place(copy.to),
                       padded ? " The padding is not touched." : "");
}

std::string copyCaption(const Trace& trace, const Transfer& copy) {
    const std::string from = displayName(trace, copy.from.block);
    const std::string to = displayName(trace, copy.to.block);
    if (copy.to.totalRows() > 1) {
        return fmt::format("{} of {} are copied one by one: they lie {} bytes apart in {} and {} "
                           "bytes apart in {}.",
                           counted(copy.to.totalRows(), "row"), counted(copy.to.widthBytes, "byte"),
                           grouped(copy.from.pitchBytes), from, grouped(copy.to.pitchBytes), to);
    }
    if (copy.from.block == noBlock || copy.to.block == noBlock) {
        return fmt::format("The call copies {} from {} to {}.", byteSize(copy.to.widthBytes), from,
                           to);
    }
    const Block& source = trace.block(copy.from.block);
    const Block& target = trace.block(copy.to.block);
    const std::string what = contentsText(trace, source, copy.to.widthBytes);
    if (holdsPointers(trace, source) && target.onDevice()) {
        return fmt::format("The call copies {} from {} to {}, where a kernel can follow them. Only "
                           "the addresses move, not what they point to.",
                           what, from, to);
    }
    return fmt::format("The call copies {} ({}) from {} on the {} to {} on the {}.", what,
                       byteSize(copy.to.widthBytes), from, sideName(source), to, sideName(target));
}

std::string freeCaption(const Trace& trace, BlockId id) {
    const Block& block = trace.block(id);
    return fmt::format("The {} takes back the {} of {}. {}", sideName(block),
                       byteSize(block.allocation.bytes), displayName(trace, id),
                       holdsPointers(trace, block)
                           ? "Freeing a table does not free what it points to."
                           : "Any pointer to it now dangles.");
}

std::string captionOf(const Trace& trace, const Step& step, std::optional<std::size_t> row) {
    if (!step.note.empty()) {
        return step.note;
    }
    if (step.transfer) {
        return row ? rowCaption(trace, *step.transfer, *row) : copyCaption(trace, *step.transfer);
    }
    if (step.kind == CallKind::Allocate && !step.descriptions.empty()) {
        return allocationCaption(trace, step);
    }
    if (!step.frees.empty()) {
        return freeCaption(trace, step.frees.front());
    }
    if (step.kind == CallKind::Fill && !step.writes.empty()) {
        const Region& region = step.writes.back().region;
        return fmt::format("The call sets {} of {} to one value.",
                           counted(region.packedBytes(), "byte"), displayName(trace, region.block));
    }
    return {};
}

std::string resultOf(const Step& step) {
    const bool hostCall = step.function == "free" || step.function.ends_with("malloc");
    std::string result(hostCall ? "host call" : textOf(step.status).name);
    if (step.transfer) {
        result += " · " + byteSize(step.transfer->to.packedBytes());
    } else if (step.kind == CallKind::Allocate && !step.allocations.empty()) {
        const Allocation& allocation = step.allocations.front();
        result += fmt::format(" · {:#x}", allocation.address);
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

Narration narrate(const Trace& trace, const Step& step, std::optional<std::size_t> row) {
    return {callText(step), resultOf(step), captionOf(trace, step, row)};
}

std::string displayName(const Trace& trace, BlockId id) {
    if (id == noBlock) {
        return "memory that was not recorded";
    }
    const Block& block = trace.block(id);
    return block.name.empty() ? "a block of " + byteSize(block.allocation.bytes) : block.name;
}

bool holdsPointers(const Trace& trace, const Block& block) {
    return block.type && trace.type(*block.type).kind == TypeKind::Pointer;
}

} // namespace strideview

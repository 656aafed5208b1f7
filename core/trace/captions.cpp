#include "core/trace/captions.h"

#include "core/base/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace strideview {
namespace {

/// "on the host", "in managed memory"
std::string whereText(const Block& block) {
    const bool plain = block.allocation.side == Side::Host || block.allocation.side == Side::Device;
    return fmt::format(fmt::runtime(plain ? "on the {}" : "in {} memory"), sideName(block));
}

std::string_view ownerOf(const Block& block) {
    return block.allocation.side == Side::Managed ? "runtime"
           : block.onDevice()                     ? "device"
                                                  : "host";
}

/// "3 float values", "5 pointers", "2 pointers and 4 bytes"
std::string contentsText(const Trace& trace, const Block& block, std::size_t bytes) {
    if (!block.type) {
        return counted(bytes, "byte");
    }
    const Type& type = trace.type(*block.type);
    const std::size_t rest = bytes % type.bytes;
    return counted(bytes / type.bytes,
                   type.kind == TypeKind::Pointer ? "pointer" : type.name + " value") +
           (rest == 0 ? "" : " and " + counted(rest, "byte"));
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
        return fmt::format(
            "The device reserves {} in one allocation. A row's {} are already aligned, "
            "so the pitch equals the width.",
            rows, counted(width, "byte"));
    }
    return fmt::format(
        "The device reserves {} in one allocation and pads each row from {} to {} bytes, "
        "the pitch, so that every row starts aligned.",
        rows, grouped(width), grouped(pitch));
}

bool isArray(const Trace& trace, const Region& end) {
    return end.block != noBlock && trace.block(end.block).allocation.opaque;
}

bool holdsHandles(const Trace& trace, const Block& block) {
    return block.type && trace.type(*block.type).kind == TypeKind::Handle;
}

std::string allocationCaption(const Trace& trace, const Step& step, BlockId id) {
    const Block& block = trace.block(id);
    if (block.allocation.opaque) {
        const std::string layers =
            block.shape.rank == 3 ? counted(block.shape.slices, "layer") + " of " : "";
        return fmt::format("The device reserves a CUDA array: {}{} × {}. Only the driver knows "
                           "the order of its bytes, so the host gets a handle, not a pointer.",
                           layers, grouped(block.shape.rows), grouped(block.shape.columns));
    }
    if (block.allocation.pitchBytes != 0 && block.type) {
        return pitchCaption(trace, block);
    }
    std::string caption =
        fmt::format("The {} reserves {}", ownerOf(block), byteSize(block.allocation.bytes));
    if (block.type) {
        caption += " for " + contentsText(trace, block, block.allocation.bytes);
    }
    if (block.allocation.side == Side::Managed) {
        return caption + " in managed memory, which both the host and kernels may use.";
    }
    if (block.allocation.side == Side::Pinned) {
        return caption + " in pinned memory, which the device can reach directly.";
    }
    bool filled = false;
    const Block* table = nullptr;
    for (const Write& write : step.writes) {
        const Block& written = trace.block(write.region.block);
        if (write.region.block == id) {
            filled = filled || write.state == ByteState::Recorded;
        } else if (!write.beforeCall && !written.name.empty()) {
            table = &written;
        }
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
        if (isArray(trace, end)) {
            return fmt::format("in layer {} of {}, at a place that the driver picks",
                               row / end.rows, name);
        }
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

std::string copyCaption(const Trace& trace, const Transfer& copy, bool countsElements) {
    const std::string from = displayName(trace, copy.from.block);
    const std::string to = displayName(trace, copy.to.block);
    if (isArray(trace, copy.to)) {
        return fmt::format("The call copies {} of {} from {} into {}, in an order that suits the "
                           "texture cache. {}",
                           counted(copy.to.slices, "slice"), counted(copy.to.rows, "row"), from, to,
                           countsElements
                               ? "With an array at one end, the extent counts elements, not bytes."
                               : "The width counts bytes.");
    }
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
    if (holdsPointers(trace, source) && holdsPointers(trace, target) && target.onDevice()) {
        return fmt::format("The call copies {} from {} to {}, where a kernel can follow them. Only "
                           "the addresses move, not what they point to.",
                           what, from, to);
    }
    if (holdsHandles(trace, source) && holdsHandles(trace, target) && target.onDevice()) {
        return fmt::format("The call copies {} from {} to {}. They are plain numbers, so a kernel "
                           "can pick its texture from a table.",
                           counted(copy.to.widthBytes / sizeof(Address), "handle"), from, to);
    }
    return fmt::format("The call copies {}{} from {} {} to {} {}.", what,
                       source.type ? " (" + byteSize(copy.to.widthBytes) + ")" : "", from,
                       whereText(source), to, whereText(target));
}

/// Returns an empty string unless the copy runs past the end of an allocation.
std::string overrunCaption(const Trace& trace, const Transfer& copy) {
    for (const Region* end : {&copy.from, &copy.to}) {
        const std::size_t bytes =
            end->block == noBlock ? tooLarge : trace.block(end->block).allocation.bytes;
        if (end->endOffset() > bytes) {
            return fmt::format(
                "The call copies {} from {} to {}, and {} up to {} past the end of {}.",
                byteSize(copy.to.packedBytes()), displayName(trace, copy.from.block),
                displayName(trace, copy.to.block), end == &copy.from ? "reads" : "writes",
                byteSize(end->endOffset() - bytes), displayName(trace, end->block));
        }
    }
    return {};
}

std::string freeCaption(const Trace& trace, BlockId id) {
    const Block& block = trace.block(id);
    return fmt::format("The {} takes back the {} of {}. {}", ownerOf(block),
                       byteSize(block.allocation.bytes), displayName(trace, id),
                       holdsPointers(trace, block)
                           ? "Freeing a table does not free what it points to."
                       : block.allocation.opaque ? "Its handle is no longer valid."
                                                 : "Any pointer to it now dangles.");
}

std::string launchCaption(const Trace& trace, const Step& step, const Launch& launch) {
    const auto product = [](const std::array<std::uint32_t, 3>& sizes) {
        return saturatingMultiply(std::size_t{sizes[0]} * sizes[1], sizes[2]);
    };
    const std::string caption =
        fmt::format("The kernel runs as {} of {}", counted(product(launch.grid), "block"),
                    counted(product(launch.block), "thread"));
    std::set<BlockId> written;
    for (const Write& write : step.writes) {
        if (!write.beforeCall) {
            written.insert(write.region.block);
        }
    }
    if (written.empty()) {
        return caption + ".";
    }
    return fmt::format(
        "{} and writes to {}{}.", caption, displayName(trace, *written.begin()),
        written.size() > 1 ? " and " + counted(written.size() - 1, "other allocation") : "");
}

std::string failureCaption(const Step& step) {
    const std::string_view cause = textOf(step.status).description;
    switch (step.kind) {
    case CallKind::Allocate:
        return fmt::format("The call fails ({}), so nothing is reserved.", cause);
    case CallKind::Free:
        return fmt::format("The call fails ({}), so nothing is freed.", cause);
    case CallKind::Copy:
        return fmt::format("The call fails ({}), so nothing is copied.", cause);
    case CallKind::Fill:
        return fmt::format("The call fails ({}), so nothing is set.", cause);
    case CallKind::Launch:
        return step.launch && step.launch->checkedAccesses > 0
                   ? fmt::format("The kernel starts, but is stopped: {}.", cause)
                   : fmt::format("The launch fails: {}.", cause);
    case CallKind::Other:
        break;
    }
    return fmt::format("The call returns an error: {}.", cause);
}

std::string fillCaption(const Trace& trace, const Step& step) {
    const auto write = std::ranges::find(step.writes, false, &Write::beforeCall);
    return write == step.writes.end() ? "The call sets no byte that the trace holds."
                                      : fmt::format("The call sets {} of {} to one value.",
                                                    counted(write->region.packedBytes(), "byte"),
                                                    displayName(trace, write->region.block));
}

} // namespace

std::string captionOf(const Trace& trace, const Step& step, std::optional<std::size_t> row,
                      BlockId own) {
    if (step.status != Status::Success) {
        return failureCaption(step);
    }
    if (!step.note.empty()) {
        return step.note;
    }
    if (const auto& copy = step.transfer) {
        const std::string overrun = overrunCaption(trace, *copy);
        return !overrun.empty() ? overrun
               : row            ? rowCaption(trace, *copy, *row)
                     : copyCaption(trace, *copy, step.function.starts_with("cudaMemcpy3D"));
    }
    switch (step.kind) {
    case CallKind::Allocate:
        return own == noBlock ? "The call reserves nothing." : allocationCaption(trace, step, own);
    case CallKind::Free:
        return own == noBlock ? "The call frees nothing." : freeCaption(trace, own);
    case CallKind::Copy:
        return "The call copies nothing.";
    case CallKind::Fill:
        return fillCaption(trace, step);
    case CallKind::Launch:
        return step.launch ? launchCaption(trace, step, *step.launch) : "";
    case CallKind::Other:
        break;
    }
    return {};
}

} // namespace strideview

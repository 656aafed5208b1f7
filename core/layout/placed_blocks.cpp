#include "core/layout/placed_blocks.h"

#include "core/base/text.h"

#include <cstring>
#include <fmt/core.h>

namespace strideview {
namespace {

Buffer tableIntoSlab(Runtime& runtime, const Placement& placement, const std::string& tableName,
                     const Buffer& slab, const std::string& slabName) {
    BlockLabel label = placement.tableLabel(tableName);
    label.purpose = fmt::format("The host works out {}: each is {} plus the length of the rows "
                                "before. No row needs an allocation of its own.",
                                counted(placement.slotCount(), "row pointer"), slabName);
    Buffer table = runtime.allocate(Allocator::Host, label);
    placement.pointIntoSlab(static_cast<void**>(table.pointer()), slab.pointer());
    runtime.hostWrote(table.pointer(), label.extent().widthBytes);
    return table;
}

} // namespace

PlacedBlocks::PlacedBlocks(Runtime& runtime, const Placement& placement, Allocator allocator,
                           const std::string& name, const std::string& tableName,
                           std::optional<ArrayId> array, const std::byte* contents) {
    const bool slab = placement.layout == Layout::JaggedSlab;
    const bool arrays = allocator == Allocator::LayeredArray;
    if (placement.hasTable() && !slab) {
        table = runtime.allocate(Allocator::Host, placement.tableLabel(tableName));
    }
    auto* slots = arrays ? nullptr : static_cast<void**>(table.pointer());
    const std::size_t count = placement.pieceCount();
    pieces.reserve(count);
    for (std::size_t piece = 0; piece < count; ++piece) {
        void** slot = slots != nullptr ? slots + piece : nullptr;
        const std::size_t bytes = placement.pieceBytes(piece);
        if (bytes == 0 && slot != nullptr) {
            pieces.emplace_back();
            *slot = nullptr;
            runtime.hostWrote(static_cast<const void*>(slot), sizeof(void*));
            continue;
        }
        const BlockLabel label = placement.pieceLabel(arrays ? "arrays" : name, piece, array);
        const Buffer& made = pieces.emplace_back(runtime.allocate(allocator, label, slot));
        if (contents != nullptr) {
            std::memcpy(made.pointer(), contents, bytes);
            runtime.hostWrote(made.pointer(), bytes);
            contents += bytes;
        }
        if (slab) {
            table = tableIntoSlab(runtime, placement, tableName, made, label.name);
        }
    }
    for (std::size_t piece = 0; arrays && piece < count; ++piece) {
        textures.push_back(runtime.createTexture(
            pieces[piece], static_cast<TextureObject*>(table.pointer()) + piece));
    }
}

} // namespace strideview

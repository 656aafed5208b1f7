#pragma once

#include "core/device/runtime.h"
#include "core/layout/layout.h"

namespace strideview {

/// The pieces of a placement, on either side, and the host's table of their addresses.
struct PlacedBlocks {
    PlacedBlocks() = default;
    /// `contents`, for host pieces only, is the elements packed.
    PlacedBlocks(Runtime& runtime, const Placement& placement, Allocator allocator,
                 const std::string& name, const std::string& tableName,
                 std::optional<ArrayId> array, const std::byte* contents = nullptr);

    /// Null in a layout without one. For CUDA arrays it holds their texture objects.
    Buffer table;
    /// Null for an empty row.
    std::vector<Buffer> pieces;
    /// Declared last, so destroyed before the arrays that they read.
    std::vector<Texture> textures;
};

} // namespace strideview

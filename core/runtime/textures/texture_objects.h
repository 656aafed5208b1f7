#pragma once

#include "core/runtime/executor/texture.h"

#include <span>

namespace strideview::runtime {

/// The program's texture and surface objects, by their handles less one.
std::span<const Texture> textureTable();

} // namespace strideview::runtime

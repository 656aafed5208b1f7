#pragma once

#include "core/runtime/include/strideview/texture_api.h"
#include "core/trace/ids.h"

#include <array>

namespace strideview::runtime {

/// Which coordinates a resource has, or a function such as tex2D takes.
using Axes = __sv_axes;

/// A texture object or a surface object. Its handle is its place in the table, counted from 1.
struct Texture {
    enum class State : std::uint8_t { Destroyed, Texture, Surface };

    State state = State::Destroyed;
    Axes axes = Axes::Linear;
    Address address = 0;
    /// The texels along x and y, and the slices or layers. Each is 1 where there is no such axis.
    std::array<std::int64_t, 3> size{};
    std::size_t pitchBytes = 0;
    std::uint32_t channels = 0;
    std::uint32_t channelBytes = 0;
    cudaChannelFormatKind kind = cudaChannelFormatKindNone;
    cudaTextureDesc sampling{};

    [[nodiscard]] std::size_t texelBytes() const { return std::size_t{channels} * channelBytes; }
    [[nodiscard]] Address rowAt(std::int64_t y, std::int64_t z) const {
        return address + static_cast<std::size_t>(z * size[1] + y) * pitchBytes;
    }
    [[nodiscard]] bool givesFloats() const {
        return kind == cudaChannelFormatKindFloat ||
               sampling.readMode == cudaReadModeNormalizedFloat;
    }
};

} // namespace strideview::runtime

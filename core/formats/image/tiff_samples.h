#pragma once

#include "core/matrix/element_type.h"

#include <optional>
#include <span>

namespace strideview {

/// The type that holds samples of this SampleFormat and BitsPerSample, if there is one.
std::optional<ElementType> tiffSampleType(std::uint16_t format, std::size_t bits);

/// Widens samples that are packed from the highest bit down, without scaling them.
void unpackSamples(const std::byte* packed, std::size_t bits, std::span<std::byte> samples);

} // namespace strideview

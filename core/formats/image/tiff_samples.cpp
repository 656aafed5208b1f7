#include "core/formats/image/tiff_samples.h"

#include "core/base/sizes.h"

#include <cstring>

namespace strideview {

std::optional<ElementType> tiffSampleType(std::uint16_t format, std::size_t bits) {
    constexpr std::string_view kinds = "?uifu?c"; // by the number of the SampleFormat tag
    const char kind = format < kinds.size() ? kinds[format] : '?';
    if (kind == 'u' && bits > 0 && bits < 16) {
        return bits <= 8 ? ElementType::UInt8 : ElementType::UInt16;
    }
    for (const ElementType type : allElementTypes) {
        if (kindOf(type) == kind && elementBytes(type) * 8 == bits) {
            return type;
        }
    }
    return std::nullopt;
}

void unpackSamples(const std::byte* packed, std::size_t bits, std::span<std::byte> samples) {
    const std::size_t bytes = divideRoundingUp(bits, 8);
    std::uint32_t window = 0;
    std::size_t held = 0;
    for (std::size_t offset = 0; offset < samples.size(); offset += bytes) {
        for (; held < bits; held += 8) {
            window = window << 8 | std::to_integer<std::uint32_t>(*packed++);
        }
        held -= bits;
        const std::uint32_t value = window >> held & ((1U << bits) - 1);
        std::memcpy(&samples[offset], &value, bytes); // the low bytes come first
    }
}

} // namespace strideview

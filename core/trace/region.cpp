#include "core/trace/region.h"

#include "core/base/sizes.h"

namespace strideview {
namespace {

std::size_t span(std::size_t count, std::size_t distance, std::size_t lastBytes) {
    return saturatingAdd(saturatingMultiply(count - 1, distance), lastBytes);
}

} // namespace

std::size_t Region::totalRows() const {
    return saturatingMultiply(rows, slices);
}

std::size_t Region::packedBytes() const {
    return saturatingMultiply(widthBytes, totalRows());
}

std::size_t Region::endOffset() const {
    return saturatingAdd(offset, span(slices, slicePitchBytes, span(rows, pitchBytes, widthBytes)));
}

bool Region::wellFormed() const {
    return packedBytes() > 0 && endOffset() != tooLarge &&
           (rows == 1 || pitchBytes >= widthBytes) &&
           (slices == 1 || slicePitchBytes >= span(rows, pitchBytes, widthBytes));
}

std::optional<std::size_t> Region::packedAt(std::size_t byteOffset) const {
    if (byteOffset < offset) {
        return std::nullopt;
    }
    std::size_t rest = byteOffset - offset;
    const std::size_t slice = slices > 1 ? rest / slicePitchBytes : 0;
    rest -= slice * slicePitchBytes;
    const std::size_t row = rows > 1 ? rest / pitchBytes : 0;
    rest -= row * pitchBytes;
    if (slice >= slices || row >= rows || rest >= widthBytes) {
        return std::nullopt;
    }
    return (slice * rows + row) * widthBytes + rest;
}

std::size_t Region::offsetOf(std::size_t packed) const {
    const std::size_t row = packed / widthBytes;
    return offset + row / rows * slicePitchBytes + row % rows * pitchBytes + packed % widthBytes;
}

} // namespace strideview

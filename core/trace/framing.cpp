#include "core/trace/framing.h"

#include <cstddef>
#include <xxhash.h>

namespace strideview {
namespace {

std::uint32_t checksum(const void* data, std::size_t bytes) {
    return static_cast<std::uint32_t>(XXH3_64bits(data, bytes));
}

} // namespace

Frame Frame::around(RecordKind kind, std::span<const std::byte> payload) {
    Frame frame{kind, static_cast<std::uint32_t>(payload.size()),
                checksum(payload.data(), payload.size())};
    frame.frameSum = checksum(&frame, offsetof(Frame, frameSum));
    return frame;
}

bool Frame::intact() const {
    return frameSum == checksum(this, offsetof(Frame, frameSum));
}

bool Frame::matches(std::span<const std::byte> payload) const {
    return payloadSum == checksum(payload.data(), payload.size());
}

} // namespace strideview

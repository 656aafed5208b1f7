#include "core/runtime/recorder/first_contents.h"

#include <cstring>
#include <utility>

namespace strideview::runtime {

void keepFirstContents(TrackedAllocation& allocation) {
    if (!std::exchange(allocation.host.initialising, false) ||
        (allocation.shadow &&
         std::memchr(allocation.shadow.at(0), neverWritten, allocation.bytes) != nullptr)) {
        return;
    }
    const std::byte* bytes = allocation.storage;
    const std::size_t head = std::min(allocation.bytes, chunkBytes);
    allocation.host.first = std::make_unique<FirstContents>(FirstContents{
        {bytes, bytes + head}, std::memcmp(bytes, bytes + head, allocation.bytes - head) == 0});
}

void keepZeros(TrackedAllocation& allocation) {
    allocation.host.first = std::make_unique<FirstContents>(
        FirstContents{std::vector<std::byte>(std::min(allocation.bytes, chunkBytes)), true});
}

} // namespace strideview::runtime

#include "core/runtime/check/tracked_allocation.h"

#include <cstring>

namespace strideview::runtime {

void TrackedAllocation::keepShadow() {
    if (!shadow) {
        shadow = ShadowBytes(bytes);
        std::memset(shadow.at(0), written, bytes);
    }
}

void TrackedAllocation::setShadow(std::size_t offset, std::size_t count, ShadowByte value) {
    if (value == written && (!shadow || count == bytes)) {
        shadow.reset();
        return;
    }
    keepShadow();
    std::memset(shadow.at(offset), value, count);
}

} // namespace strideview::runtime

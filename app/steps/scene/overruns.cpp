#include "app/steps/scene/overruns.h"

#include "core/base/text.h"
#include "core/trace/narration.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview {

std::size_t Overrun::rows(std::size_t rowBytes) const {
    constexpr std::size_t most = 3;
    return std::clamp<std::size_t>(divideRoundingUp(bytes, rowBytes), 1, most);
}

std::vector<Overrun> overrunsOf(const Trace& trace, const Finding& finding) {
    std::vector<Overrun> overruns;
    // `nearest` and `farthest` are distances outwards from the allocation's edge.
    const auto add = [&](BlockId block, bool before, std::size_t nearest, std::size_t farthest) {
        const auto known = std::ranges::find_if(overruns, [&](const Overrun& overrun) {
            return overrun.block == block && overrun.before == before;
        });
        if (known == overruns.end()) {
            overruns.push_back({block, before, nearest, farthest - nearest});
            return;
        }
        farthest = std::max(farthest, known->gapBytes + known->bytes);
        known->gapBytes = std::min(known->gapBytes, nearest);
        known->bytes = farthest - known->gapBytes;
    };
    for (const auto& [block, offset, bytes] : finding.strays) {
        const std::size_t size = trace.block(block).allocation.bytes;
        const std::size_t ahead = offset < 0 ? 0 - static_cast<std::size_t>(offset) : 0;
        const std::size_t begin = offset < 0 ? 0 : static_cast<std::size_t>(offset);
        const std::size_t end = saturatingAdd(begin, bytes - std::min(bytes, ahead));
        if (ahead > 0 && bytes > 0) {
            add(block, true, ahead - std::min(bytes, ahead), ahead);
        }
        if (end > size && bytes > 0) {
            add(block, false, std::max(begin, size) - size, end - size);
        }
    }
    return overruns;
}

std::string overrunText(const Trace& trace, const Overrun& overrun) {
    return fmt::format(
        "{}{} {} of {}", overrun.gapBytes > 0 ? grouped(overrun.gapBytes) + " to " : "",
        byteSize(overrun.gapBytes + overrun.bytes),
        overrun.before ? "before the start" : "past the end", displayName(trace, overrun.block));
}

bool reachesInto(const Region& region, std::size_t begin, std::size_t end) {
    if (begin >= end || begin >= region.endOffset()) {
        return false;
    }
    if (begin <= region.offset || region.packedAt(begin)) {
        return region.offset < end;
    }
    // `begin` lies in the gap between two rows of the region, so the start of the next row decides.
    std::size_t rest = begin - region.offset;
    const std::size_t slice = region.slices > 1 ? rest / region.slicePitchBytes : 0;
    rest -= slice * region.slicePitchBytes;
    const std::size_t row =
        region.rows > 1 ? std::min(rest / region.pitchBytes, region.rows - 1) : 0;
    return region.offsetOf((slice * region.rows + row + 1) * region.widthBytes) < end;
}

} // namespace strideview

#include "core/check/copy.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview {

std::size_t CopyEnd::spanBytes(Extent extent) const {
    const std::size_t lastRow =
        saturatingAdd(saturatingMultiply(extent.slices - 1, rowsPerSlice), extent.rows - 1);
    return saturatingAdd(saturatingMultiply(lastRow, pitchBytes), extent.widthBytes);
}

Span CopyEnd::span(Extent extent) const {
    const bool evenRows = extent.slices == 1 || rowsPerSlice == extent.rows;
    if (!evenRows || pitchBytes <= extent.widthBytes) {
        return {block, offset(), spanBytes(extent)};
    }
    return {block, offset(), extent.widthBytes, saturatingMultiply(extent.rows, extent.slices),
            pitchBytes};
}

std::string CopyEnd::name() const {
    if (block != nullptr) {
        return nameOf(*block);
    }
    return address == 0 ? "a null pointer" : fmt::format("address {:#x}", address);
}

std::vector<const CopyEnd*> Copy::ends() const {
    return from ? std::vector{&*from, &to} : std::vector{&to};
}

std::vector<Span> Copy::spans() const {
    std::vector<Span> all;
    for (const CopyEnd* end : ends()) {
        if (end->block != nullptr) {
            all.push_back(end->span(extent));
        }
    }
    return all;
}

bool Copy::refusedForOverrun() const {
    return std::ranges::any_of(ends(), [this](const CopyEnd* end) {
        return end->overruns(extent) && end->block->kernelMayTouch();
    });
}

} // namespace strideview

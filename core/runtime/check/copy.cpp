#include "core/runtime/check/copy.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview::runtime {

std::size_t CopyEnd::spanBytes(Extent extent) const {
    const std::size_t lastRow =
        saturatingAdd(saturatingMultiply(extent.slices - 1, rowsPerSlice), extent.rows - 1);
    return saturatingAdd(saturatingMultiply(lastRow, pitchBytes), extent.widthBytes);
}

Span CopyEnd::span(Extent extent) const {
    const bool evenRows = extent.slices == 1 || rowsPerSlice == extent.rows;
    if (!evenRows || pitchBytes <= extent.widthBytes) {
        return {allocation, offset(), spanBytes(extent)};
    }
    return {allocation, offset(), extent.widthBytes, saturatingMultiply(extent.rows, extent.slices),
            pitchBytes};
}

std::string CopyEnd::name() const {
    if (allocation != nullptr) {
        return nameOf(*allocation);
    }
    return address == 0 ? "a null pointer" : fmt::format("address {:#x}", address);
}

std::vector<const CopyEnd*> Copy::ends() const {
    return from ? std::vector{&*from, &to} : std::vector{&to};
}

std::vector<Span> Copy::spans() const {
    std::vector<Span> all;
    for (const CopyEnd* end : ends()) {
        if (end->allocation != nullptr) {
            all.push_back(end->span(extent));
        }
    }
    return all;
}

bool Copy::refusedForOverrun() const {
    return std::ranges::any_of(ends(), [this](const CopyEnd* end) {
        return end->overruns(extent) && end->allocation->kernelMayTouch();
    });
}

} // namespace strideview::runtime

#include "core/runtime/check/copy.h"

#include <algorithm>
#include <bit>
#include <fmt/core.h>

namespace strideview::runtime {

rules::Operand CopyEnd::operand() const {
    if (allocation == nullptr) {
        return {.memory = mapped ? rules::Memory::Pageable : rules::Memory::Unmapped,
                .storage = std::bit_cast<std::byte*>(address),
                .storageBytes = tooLarge,
                .pitchBytes = pitchBytes,
                .rowsPerSlice = rowsPerSlice};
    }
    return {.memory = allocation->kernelMayTouch() ? rules::Memory::Cuda : rules::Memory::Pageable,
            .storage = allocation->storage,
            .storageBytes = allocation->live ? allocation->bytes : 0,
            .offset = address - allocation->address,
            .pitchBytes = pitchBytes,
            .rowsPerSlice = rowsPerSlice};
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

std::string_view Copy::sizeofOperand() const {
    constexpr std::string_view opening = "sizeof(";
    const std::size_t start = sizeSpelling.find(opening);
    if (start == std::string_view::npos) {
        return {};
    }
    const std::string_view rest = sizeSpelling.substr(start + opening.size());
    return rest.substr(0, rest.find(')'));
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

#include "kernels/inspect/bin_edges.h"

#include <bit>

namespace strideview {
namespace {

static_assert(std::has_single_bit(unsigned{BinEdges::binCount}), "binOf() halves the bins");

/// Numbers the floats in their order, with zero at 0 and infinity at `infinityRank`.
constexpr std::int64_t infinityRank = 0x7f80'0000;

float floatOfRank(std::int64_t rank) {
    const auto magnitude = std::bit_cast<float>(static_cast<std::uint32_t>(std::abs(rank)));
    return rank < 0 ? -magnitude : magnitude;
}

/// A number under the scale is in bin -1, and one over it in the bin after the last.
int extendedBinOf(const Scale& scale, double number) {
    int found = number < scale.low ? -1 : HistogramTally::binCount;
    HistogramTally::sort(scale, number, [&found](int bin) { found = bin; });
    return found;
}

} // namespace

BinEdges BinEdges::of(const Scale& scale) {
    BinEdges edges{};
    // A larger number is never in a lower bin, so each edge is found by bisection.
    std::int64_t before = -infinityRank;
    for (int bin = 0; bin <= binCount; ++bin) {
        std::int64_t start = infinityRank;
        while (start - before > 1) {
            const std::int64_t middle = before + (start - before) / 2;
            (extendedBinOf(scale, floatOfRank(middle)) >= bin ? start : before) = middle;
        }
        edges.starts[bin] = floatOfRank(start);
    }
    const float span = edges.starts[binCount] - edges.starts[0];
    edges.binsPerUnit = span > 0 ? binCount / span : 0;
    return edges;
}

} // namespace strideview

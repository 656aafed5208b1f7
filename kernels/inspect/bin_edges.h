#pragma once

#include "kernels/inspect/tallies.h"

namespace strideview {

/// Sorts floats into the bins of a histogram as HistogramTally::sort does, but by comparing them
/// with the bins' edges, which takes no division, logarithm or double-precision arithmetic.
struct BinEdges {
    static constexpr int binCount = HistogramTally::binCount;

    /// The least float that lies in each bin or beyond it, and then the least one past the scale.
    float starts[binCount + 1]; // NOLINT(modernize-avoid-c-arrays): std::array is host-only
    /// How many bins one unit would span if they were all as wide. It serves only for a guess.
    float binsPerUnit;

    /// The ends of the scale must be finite.
    static BinEdges of(const Scale& scale);

    [[nodiscard]] SV_HOST_DEVICE bool covers(float number) const {
        return number >= starts[0] && number < starts[binCount];
    }

    /// A bin for a covered number. On a linear scale it is the right one, except very near an edge.
    [[nodiscard]] SV_HOST_DEVICE int guess(float number) const {
        return static_cast<int>(fminf((number - starts[0]) * binsPerUnit, binCount - 1.0F));
    }

    /// The bin of a covered number. A right guess only saves time.
    [[nodiscard]] SV_HOST_DEVICE int binOf(float number, int guessed) const {
        if (number >= starts[guessed] && number < starts[guessed + 1]) {
            return guessed;
        }
        int bin = 0;
        for (int step = binCount / 2; step > 0; step /= 2) {
            bin += number >= starts[bin + step] ? step : 0;
        }
        return bin;
    }
};

} // namespace strideview

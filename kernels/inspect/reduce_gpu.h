#pragma once

#include "kernels/inspect/tallies.h"

#include <type_traits>

namespace strideview {

/// A histogram for each share would be half a megabyte to fetch in every frame.
template <class Tally>
inline constexpr bool isMergedOnGpu = std::is_same_v<Tally, HistogramTally>;

/// Fills `tallies`, a device pointer, with one for each share, or with the one that they are merged
/// into. Returns a cudaError_t.
template <class Tally>
int launchReduction(const Reduction<Tally>& reduction, Tally* tallies);

} // namespace strideview

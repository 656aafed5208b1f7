#pragma once

#include "kernels/inspect/tallies.h"

namespace strideview {

/// Fills `tallies`, a device pointer, with one for each share. Returns a cudaError_t.
template <class Tally>
int launchReduction(const Reduction<Tally>& reduction, Tally* tallies);

/// Merges `count` histograms on the device into the first. Returns a cudaError_t.
int launchMerge(HistogramTally* tallies, std::size_t count);

} // namespace strideview

#pragma once

#include "kernels/inspect/tallies.h"

// These start a reduction on the GPU and return a cudaError_t. The tallies are in memory that it
// can write.

namespace strideview {

/// These two fill in a tally for each share.
int launchReduction(const Reduction<RangeTally>& reduction, RangeTally* tallies);
int launchReduction(const Reduction<FlawTally>& reduction, FlawTally* tallies);

/// Fills in one tally for all shares together.
int launchReduction(Reduction<HistogramTally> reduction, HistogramTally* total);

} // namespace strideview

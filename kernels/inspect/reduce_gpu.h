#pragma once

#include "kernels/inspect/tallies.h"

namespace strideview {

/// Fills `tallies`, a device pointer, with one for each share. Returns a cudaError_t.
template <class Tally>
int launchReduction(const Reduction<Tally>& reduction, Tally* tallies);

} // namespace strideview

#pragma once

#include "app/charts/plots.h"
#include "app/compare/cost.h"

namespace strideview {

/// A row for each candidate that takes part.
BarPlot barsOf(Cost cost, const SizeResult& size);

/// The phase that a sweep's chart shows: plain where nothing is tuned. Empty for what is counted.
std::optional<Phase> sweptPhaseOf(Cost cost, const BenchReport& report, SweepForms forms);
/// The indices of the report's sizes, from the fewest elements up, as a sweep's columns stand.
std::vector<std::size_t> sizesInOrder(const BenchReport& report);
/// A line for each candidate that takes part at any size, against the number of elements.
LinePlot linesOf(Cost cost, const BenchReport& report, SweepForms forms);

} // namespace strideview

#pragma once

#include "app/bench/bench_result.h"

// A report in the forms that docs/commands.md describes. Each names the device, and ends in a
// line break.

namespace strideview {

/// Aligned tables and their verdicts, for a terminal.
std::string tablesOf(const BenchReport& report);
/// A row for each size, candidate and phase, in UTF-8.
std::string csvOf(const BenchReport& report);
std::string jsonTextOf(const BenchReport& report);

/// "relax on heights.csv, 5 × 3 float32"
std::string headingOf(const SizeResult& size);

} // namespace strideview

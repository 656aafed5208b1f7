#pragma once

#include "app/bench/entrant.h"
#include "app/bench/sampling.h"

namespace strideview {

/// The host memory that holdContest() takes, besides the matrix.
std::size_t hostBytesOfContest(std::size_t inputBytes, std::size_t resultBytes);

/// Fills in the ceilings and the contenders of `size`, and calls `changed` after each phase.
void holdContest(const BenchTask& task, const Sampling& sampling, SizeResult& size,
                 std::vector<std::string>& notes, const Progress& progress,
                 const std::function<void()>& changed);

} // namespace strideview

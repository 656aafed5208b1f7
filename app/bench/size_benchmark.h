#pragma once

#include "app/bench/candidate_runner.h"
#include "app/bench/sampling.h"

namespace strideview {

/// Returns how much host memory benchmarkSize() needs, besides the matrix itself.
std::size_t hostBytesOfBenchmark(std::size_t inputBytes, std::size_t resultBytes);

/// Times every candidate of `size` on one matrix, and the copies that they are compared with. It
/// fills the figures in, and calls `changed` after each phase.
void benchmarkSize(const BenchTask& task, const Sampling& sampling, SizeResult& size,
                   std::vector<std::string>& notes, const Progress& progress,
                   const std::function<void()>& changed);

} // namespace strideview

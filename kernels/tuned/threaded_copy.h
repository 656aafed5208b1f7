#pragma once

#include <cstddef>
#include <span>

namespace strideview {

/// How many threads a CPU kernel runs on.
std::size_t kernelThreads();

/// The ceiling of a CPU kernel: each of those threads calls memcpy once, for its share.
void copyOnKernelThreads(std::span<const std::byte> from, std::byte* to);

} // namespace strideview

#include "kernels/tuned/threaded_copy.h"

#include <cstring>
#include <omp.h>

namespace strideview {

std::size_t kernelThreads() {
    return static_cast<std::size_t>(omp_get_max_threads());
}

void copyOnKernelThreads(std::span<const std::byte> from, std::byte* to) {
    const std::size_t shares = kernelThreads();
#pragma omp parallel for schedule(static)
    for (std::size_t share = 0; share < shares; ++share) {
        const std::size_t begin = from.size() * share / shares;
        std::memcpy(to + begin, from.data() + begin, from.size() * (share + 1) / shares - begin);
    }
}

} // namespace strideview

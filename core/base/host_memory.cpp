#include "core/base/host_memory.h"

#include "core/base/error.h"
#include "core/base/sizes.h"
#include "core/base/text.h"

#include <algorithm>
#include <fmt/core.h>
#include <fstream>
#include <optional>
#include <string>
#include <sys/resource.h>

namespace strideview {
namespace {

/// The number after the word `key` in one of the kernel's files, or its first word without a key.
std::optional<std::size_t> kernelFigure(const char* path, std::string_view key = {}) {
    std::ifstream file(path);
    std::string word;
    while (word != key && file >> word) {
    }
    std::size_t figure = 0;
    return file >> figure ? std::optional(figure) : std::nullopt;
}

std::size_t remaining(std::size_t limit, std::size_t used) {
    return limit - std::min(limit, used);
}

} // namespace

std::size_t availableHostBytes() {
    std::size_t available = tooLarge;
    if (const auto kibibytes = kernelFigure("/proc/meminfo", "MemAvailable:")) {
        available = *kibibytes * 1024;
    }
    if (const auto limit = kernelFigure("/sys/fs/cgroup/memory.max")) {
        const std::size_t used = kernelFigure("/sys/fs/cgroup/memory.stat", "anon").value_or(0);
        available = std::min(available, remaining(*limit, used));
    }
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        const std::size_t used = kernelFigure("/proc/self/status", "VmSize:").value_or(0) * 1024;
        available = std::min(available, remaining(limit.rlim_cur, used));
    }
    return available;
}

void requireHostBytes(std::size_t bytes, std::string_view what) {
    constexpr std::size_t notWorthAsking = std::size_t{1} << 20;
    if (bytes < notWorthAsking) {
        return;
    }
    if (const std::size_t available = availableHostBytes(); bytes > available) {
        throw Error(fmt::format("{} needs {} of host memory, and {} is available", what,
                                byteSize(bytes), byteSize(available)));
    }
}

HostBytes allocateZeroed(std::size_t bytes) {
    return HostBytes(static_cast<std::byte*>(std::calloc(bytes, 1)));
}

} // namespace strideview

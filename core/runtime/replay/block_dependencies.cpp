#include "core/runtime/replay/block_dependencies.h"

#include <utility>

namespace strideview::runtime {

void BlockDependencies::accessed(const KernelAccess& access, TrackedAllocation* allocation) {
    if (allocation == nullptr || !allocation->holds(access.address, access.bytes)) {
        return;
    }
    const auto own = static_cast<std::uint32_t>(m_block + 1);
    std::uint32_t last = 0;
    for (std::size_t byte = 0; access.kind != AccessKind::Store && byte < access.bytes; ++byte) {
        const std::uint32_t writer = m_writers.at(access.address + byte);
        if (writer != 0 && writer != own && writer != std::exchange(last, writer)) {
            m_readsFrom[m_block].insert(writer - 1);
        }
    }
    if (access.writes()) {
        m_writers.set(access.address, access.bytes, own);
    }
}

std::optional<std::uint64_t> BlockDependencies::lastWriter(Address address) {
    const std::uint32_t writer = m_writers.at(address);
    return writer != 0 ? std::optional<std::uint64_t>(writer - 1) : std::nullopt;
}

std::set<std::uint64_t> BlockDependencies::neededBy(std::uint64_t block) const {
    std::set<std::uint64_t> needed{block};
    // A block reads only from earlier ones, so one pass backwards finds them all.
    for (const auto& [reader, writers] : m_readsFrom) {
        if (needed.contains(reader)) {
            needed.insert(writers.begin(), writers.end());
        }
    }
    return needed;
}

} // namespace strideview::runtime

#pragma once

#include "core/runtime/executor/observer.h"
#include "core/runtime/replay/byte_map.h"

#include <map>
#include <set>

namespace strideview::runtime {

/// Follows a launch to learn which blocks read what other blocks have written.
class BlockDependencies final : public Observer {
public:
    /// The block that has last written a byte of global memory.
    [[nodiscard]] std::optional<std::uint64_t> lastWriter(Address address);
    /// The block itself, and all those whose stores may have reached it, directly or through
    /// others.
    [[nodiscard]] std::set<std::uint64_t> neededBy(std::uint64_t block) const;

    [[nodiscard]] bool followsBlocksFrom(std::uint64_t /*block*/) const override { return true; }
    [[nodiscard]] Detail detail() const override { return Detail::GlobalAccesses; }
    void blockBegins(std::uint64_t block) override { m_block = block; }
    void accessed(const KernelAccess& access, TrackedAllocation* allocation) override;

private:
    std::uint64_t m_block = 0;
    /// The number of each byte's last writer, plus one.
    ByteMap m_writers;
    /// The latest block comes first.
    std::map<std::uint64_t, std::set<std::uint64_t>, std::greater<>> m_readsFrom;
};

} // namespace strideview::runtime

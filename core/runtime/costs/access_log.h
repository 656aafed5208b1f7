#pragma once

#include "core/runtime/costs/counted_access.h"
#include "core/trace/request_costs.h"

#include <memory>
#include <span>
#include <vector>

namespace strideview::runtime {

class CostTally;

/// The accesses that the threads of the running block have made since their warp last stood
/// together at a barrier. The lanes of a warp run one after another, so their accesses are paired
/// into requests only afterwards.
class AccessLog {
public:
    explicit AccessLog(CostTally& tally)
        : m_tally(tally), m_cursors(mostThreads), m_logs(mostThreads) {}

    /// One for each thread. The kernel appends through them.
    [[nodiscard]] LogCursor* cursors() { return m_cursors.data(); }
    /// Makes room for a thread whose cursor is at its end.
    void makeRoom(std::uint32_t thread);
    /// Gives the tally the requests of a warp, whose lanes have all ended or reached a barrier.
    void flush(std::uint32_t warp, std::uint32_t nextWarp);

private:
    static constexpr std::uint32_t mostThreads = 1024;

    struct Buffer {
        std::unique_ptr<LoggedAccess[]> entries; // NOLINT(modernize-avoid-c-arrays)
        std::size_t capacity = 0;
    };
    /// An access of one lane, in the list of those with the same key.
    struct Link {
        std::uint32_t lane : 5;
        std::uint32_t index : 27;
        std::uint32_t next;
    };
    using WarpLogs = std::array<std::span<const LoggedAccess>, 32>;

    void pairLanes(std::uint32_t warp);
    /// Pairs the lanes for as long as they have all gone the same way, and returns how far that is.
    std::size_t pairInStep(std::uint32_t warp, const WarpLogs& logs);
    void pairByKey(std::uint32_t warp, const WarpLogs& logs);

    CostTally& m_tally;
    std::vector<LogCursor> m_cursors;
    std::vector<Buffer> m_logs;
    std::size_t m_capacity = 0;

    /// These are kept only so that pairByKey() need not allocate.
    std::vector<std::uint32_t> m_table;
    std::vector<Link> m_links;
    std::vector<std::uint32_t> m_usedSlots;
};

} // namespace strideview::runtime

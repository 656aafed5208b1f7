#pragma once

#include "core/replay/block_replay.h"
#include "core/trace/trace.h"

namespace strideview {

/// Says how many of the values that a block has loaded or kept in shared memory reach no output,
/// and why it was cut short. Each is a whole sentence.
std::vector<std::string> remarksOn(const Trace& trace, const BlockReplay& replay);

/// Whether a finding is about shared memory or a barrier, and so is best seen inside its block.
bool liesInsideBlock(const Trace& trace, const Finding& finding);
/// The block of the thread that a finding blames. There is none unless it is about a kernel's
/// thread.
std::optional<std::uint64_t> blockOf(const Launch& launch, const Finding& finding);

/// A thread of the block at a step, and the index in BlockReplay::events of its access there.
struct FindingAccess {
    std::uint32_t thread = 0;
    std::size_t step = 0;
    /// This is noIndex for a barrier, and for an access that has ended the kernel.
    std::uint32_t event = noIndex;
};

/// The accesses that a finding is about, the offender's first. A race within the block has two.
std::vector<FindingAccess> accessesOf(const Trace& trace, const BlockReplay& replay,
                                      const Finding& finding);

} // namespace strideview

#pragma once

#include "core/runtime/recorder/session.h"

// A warm-up launch may compute on memory that was never written, and that does no harm if nothing
// uses its results. So the results of such a launch get the mark of its suspicion. Writing over
// them removes the mark, and these functions settle what is left.

namespace strideview::runtime {

/// A copy or a library reads these bytes, which confirms the postponed suspicions among them.
void resultsAreRead(Session& session, const TrackedAllocation& allocation, std::size_t offset,
                    std::size_t bytes);

/// The allocation is freed, or the run ends.
void resultsEnd(Session& session, TrackedAllocation& allocation);

/// Settles all suspicions that wait for the end of the run.
void settleSuspicions(Session& session);

} // namespace strideview::runtime

#include "core/runtime/recorder/suspect_results.h"

#include <utility>

namespace strideview::runtime {
namespace {

/// Calls `visit` with the postponed suspicion of each run of marked bytes, and with its mark.
template <class Visit>
void forEachPostponed(Session& session, const TrackedAllocation& allocation, std::size_t offset,
                      std::size_t bytes, const Visit& visit) {
    if (!allocation.blame.holdsSuspectResults || !allocation.shadow) {
        return;
    }
    ShadowByte last = written;
    for (const ShadowByte mark : std::span(allocation.shadow.at(offset), bytes)) {
        if (mark > excused && std::exchange(last, mark) != mark) {
            if (Suspicion* suspicion = session.findings.suspicion(mark);
                suspicion != nullptr && suspicion->postponedAt) {
                visit(*suspicion, mark);
            }
        }
    }
}

} // namespace

void resultsAreRead(Session& session, const TrackedAllocation& allocation, std::size_t offset,
                    std::size_t bytes) {
    forEachPostponed(session, allocation, offset, bytes,
                     [&](Suspicion&, ShadowByte mark) { session.findings.confirm(mark); });
}

void resultsEnd(Session& session, TrackedAllocation& allocation) {
    const auto settle = [&](Suspicion& suspicion, ShadowByte mark) {
        if (allocation.hostMayTouch() || session.faulted) {
            // The host may have read them in a way that no hook follows.
            session.findings.confirm(mark);
        } else {
            suspicion.dueAtEnd = true;
        }
    };
    forEachPostponed(session, allocation, 0, allocation.bytes, settle);
    allocation.blame.holdsSuspectResults = false;
}

void settleSuspicions(Session& session) {
    for (const auto& [address, allocation] : session.memory.allocations()) {
        resultsEnd(session, *allocation);
    }
    session.findings.confirmDue(session.lastLaunchStep);
}

} // namespace strideview::runtime

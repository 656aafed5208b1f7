#pragma once

#include "core/runtime/check/failed_calls.h"
#include "core/runtime/recorder/step_writer.h"

#include <functional>

namespace strideview::runtime {

/// Never written, for a reason that has been reported already.
inline constexpr ShadowByte excused = 2;

/// A finding that waits until the bytes with its mark are used.
struct Suspicion {
    Report report;
    channel::Event event{};
    bool stale = false;
    /// The allocation that was read, if a kernel's read raised it.
    Address source = 0;
    /// A kernel has computed with the bytes, not only copied them.
    bool computed = false;
    bool settled = false;
    /// Only the host's own use of the bytes confirms it, so copies do not carry its mark.
    bool onlyForHost = false;
    /// It is confirmed at the end of the run, unless it has been withdrawn by then.
    bool dueAtEnd = false;
    /// For a copy to the host, returns the name of the element that has come to an address, or
    /// nothing if this copy did not bring it.
    std::function<std::string(Address)> originOf{};
    /// If it is postponed, the step of the last launch that has marked its results with it, and the
    /// other suspicions of such launches, which are confirmed with it.
    std::optional<std::size_t> postponedAt{};
    std::vector<ShadowByte> companions{};
};

/// Folds repeats, and sends the findings to the parent as they occur.
class FindingLog {
public:
    explicit FindingLog(StepWriter& steps) : m_steps(steps) {}

    /// Counts a repeat. False if this one is new, or worse than the first.
    bool folds(FindingKind kind, Place place, Severity severity = Severity::Error);
    /// The same, and the bytes drawn outside the allocation grow to take in this access.
    bool folds(FindingKind kind, Place place, const TrackedAllocation* allocation, Address address,
               std::size_t bytes);
    /// For the current step. The report's place must be set.
    void add(const Report& report, std::size_t count = 1);
    [[nodiscard]] bool has(FindingKind kind) const;
    /// Later null and wild pointers are put down to this.
    [[nodiscard]] bool anyError() const { return m_anyError; }

    /// The mark for bytes that have older values, or else none. Once the shadow have run out, it is
    /// one that raises nothing.
    ShadowByte suspect(Report report, bool stale = false);
    /// Null for a mark that has none, or one that is settled.
    Suspicion* suspicion(ShadowByte mark);
    /// Takes the picture of a shared array now, for a suspicion that will be confirmed later.
    void illustrate(Suspicion& suspicion);
    void confirm(ShadowByte mark);
    /// Settles the suspicion without a finding.
    void withdraw(ShadowByte mark);
    /// The current launch has used the bytes with these marks. They are confirmed only once its
    /// results are used, which the caller gives the first mark. See suspect_results.h.
    void postpone(std::span<const ShadowByte> marks);
    /// Confirms the suspicions that are due at the end of the run. A postponed one, whose results
    /// nothing has read, is confirmed if it is of the last launch, and otherwise is a note.
    void confirmDue(std::size_t lastLaunchStep);

    [[nodiscard]] FailedCalls& failedCalls() { return m_failedCalls; }

    /// Sends the counts that have grown.
    void flush();

private:
    struct Entry {
        channel::Event event;
        bool sent = true;
    };

    Finding findingOf(const Report& report, bool withSnapshots);
    void addSpan(const Span& span, bool withSnapshots, Finding& finding);
    void enter(const Report& report, channel::Event event);

    StepWriter& m_steps;
    std::map<std::pair<FindingKind, Place>, Entry> m_entries;
    std::deque<Suspicion> m_suspicions;
    FailedCalls m_failedCalls;
    std::size_t m_order = 0;
    bool m_anyError = false;
};

} // namespace strideview::runtime

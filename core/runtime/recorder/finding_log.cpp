#include "core/runtime/recorder/finding_log.h"

#include <algorithm>

namespace strideview::runtime {

bool FindingLog::folds(FindingKind kind, Place place, Severity severity) {
    const auto entry = m_entries.find({kind, place});
    if (entry == m_entries.end() || entry->second.event.finding.severity < severity) {
        return false;
    }
    ++entry->second.event.finding.count;
    entry->second.sent = false;
    return true;
}

bool FindingLog::folds(FindingKind kind, Place place, const TrackedAllocation* allocation,
                       Address address, std::size_t bytes) {
    if (!folds(kind, place)) {
        return false;
    }
    for (Stray& stray : m_entries.at({kind, place}).event.finding.strays) {
        if (allocation != nullptr && stray.block == allocation->record.id &&
            !allocation->holds(address) &&
            (stray.offset < 0) == (allocation->offsetOf(address) < 0)) {
            const std::int64_t end = std::max(stray.offset + static_cast<std::int64_t>(stray.bytes),
                                              allocation->offsetOf(address + bytes));
            stray.offset = std::min(stray.offset, allocation->offsetOf(address));
            stray.bytes = static_cast<std::size_t>(end - stray.offset);
        }
    }
    return true;
}

bool FindingLog::has(FindingKind kind) const {
    const auto first = m_entries.lower_bound({kind, {}});
    return first != m_entries.end() && first->first.first == kind;
}

void FindingLog::addSpan(const Span& span, bool withSnapshots, Finding& finding) {
    TrackedAllocation& allocation = *span.allocation;
    const bool transient = allocation.lastsForOneBlock();
    const BlockId id = !transient      ? m_steps.show(allocation)
                       : withSnapshots ? m_steps.showSnapshot(allocation)
                                       : noBlock;
    if (id == noBlock || span.widthBytes == 0) {
        return;
    }
    const std::size_t reach =
        saturatingAdd(saturatingMultiply(span.rows - 1, span.pitchBytes), span.widthBytes);
    const auto offset = static_cast<std::size_t>(span.offset);
    if (span.offset < 0 || offset >= allocation.bytes) {
        finding.strays.push_back(
            {id, span.offset, span.offset < 0 ? std::min(reach, -offset) : reach});
        return;
    }
    const std::size_t room = allocation.bytes - offset;
    if (room < span.widthBytes) {
        finding.bytes.push_back({id, offset, room});
    } else {
        const std::size_t rows =
            span.rows == 1 ? 1
                           : std::min(span.rows, (room - span.widthBytes) / span.pitchBytes + 1);
        finding.bytes.push_back({id, offset, span.widthBytes, rows, 1, span.pitchBytes});
    }
    if (reach > room) {
        finding.strays.push_back({id, static_cast<std::int64_t>(allocation.bytes), reach - room});
    }
}

Finding FindingLog::findingOf(const Report& report, bool withSnapshots) {
    Finding finding{std::string(nameOf(report.kind)),
                    report.severity,
                    {report.place.file != nullptr ? report.place.file : "", report.place.line},
                    1,
                    report.message,
                    report.why,
                    report.onGpu,
                    report.fix,
                    {},
                    {},
                    report.title,
                    {},
                    report.threads};
    for (const Place& place : report.related) {
        if (place.file == report.place.file && place.line != report.place.line &&
            std::ranges::count(finding.relatedLines, place.line) == 0) {
            finding.relatedLines.push_back(place.line);
        }
    }
    relateOtherFiles(report.related, finding);
    for (const Span& span : report.spans) {
        addSpan(span, withSnapshots, finding);
    }
    return finding;
}

void FindingLog::enter(const Report& report, channel::Event event) {
    m_anyError = m_anyError || report.severity == Severity::Error;
    const auto [entry, isNew] = m_entries.try_emplace({report.kind, report.place});
    if (!isNew) { // a warning has turned out to be an error
        event.order = entry->second.event.order;
        event.finding.count += entry->second.event.finding.count;
    }
    entry->second = {std::move(event)};
    send(entry->second.event);
}

void FindingLog::add(const Report& report, std::size_t count) {
    for (const Span& span : report.spans) {
        span.allocation->blame.byError =
            span.allocation->blame.byError || report.severity == Severity::Error;
    }
    if (!folds(report.kind, report.place, report.severity)) {
        Finding finding = findingOf(m_failedCalls.linked(report), true);
        finding.count = count;
        enter(report,
              {channel::EventKind::Finding, {}, m_order++, m_steps.index(), std::move(finding)});
    }
}

ShadowByte FindingLog::suspect(Report report, bool stale) {
    // A loop makes the same one again and again.
    const auto same = std::ranges::find_if(m_suspicions, [&](const Suspicion& known) {
        return known.stale == stale && known.report.place == report.place &&
               known.report.title == report.title;
    });
    const std::size_t mark = excused + 1 + static_cast<std::size_t>(same - m_suspicions.begin());
    if (mark > std::numeric_limits<ShadowByte>::max()) {
        return stale ? written : excused;
    }
    if (same == m_suspicions.end()) {
        report = m_failedCalls.linked(std::move(report));
        channel::Event event{
            channel::EventKind::Finding, {}, m_order++, m_steps.index(), findingOf(report, false)};
        m_suspicions.push_back({std::move(report), std::move(event), stale});
    }
    if (stale) {
        m_steps.contents().showAsWritten(static_cast<ShadowByte>(mark));
    }
    return static_cast<ShadowByte>(mark);
}

Suspicion* FindingLog::suspicion(ShadowByte mark) {
    Suspicion* found = mark > excused ? &m_suspicions.at(mark - excused - 1) : nullptr;
    return found != nullptr && !found->settled ? found : nullptr;
}

void FindingLog::illustrate(Suspicion& suspicion) {
    if (suspicion.event.step == m_steps.index()) {
        suspicion.event.finding = findingOf(suspicion.report, true);
    }
}

void FindingLog::confirm(ShadowByte mark) {
    if (Suspicion* found = suspicion(mark)) {
        found->settled = true;
        if (!folds(found->report.kind, found->report.place, found->report.severity)) {
            enter(found->report, found->event);
        }
        for (const ShadowByte companion : found->companions) {
            confirm(companion);
        }
    }
}

void FindingLog::withdraw(ShadowByte mark) {
    if (Suspicion* found = suspicion(mark)) {
        found->settled = true;
    }
}

void FindingLog::postpone(std::span<const ShadowByte> marks) {
    Suspicion& first = *suspicion(marks.front());
    first.postponedAt = m_steps.index();
    for (const ShadowByte other : marks.subspan(1)) {
        if (std::ranges::count(first.companions, other) == 0) {
            first.companions.push_back(other);
        }
    }
    m_steps.contents().showAsWritten(marks.front());
}

void FindingLog::confirmDue(std::size_t lastLaunchStep) {
    for (std::size_t index = 0; index < m_suspicions.size(); ++index) {
        Suspicion& due = m_suspicions[index];
        if (!due.dueAtEnd || due.settled) {
            continue;
        }
        if (due.postponedAt.value_or(lastLaunchStep) != lastLaunchStep) {
            noteOnce("a kernel uses never-written values on " + lineText(due.report.place) +
                     ", but nothing reads its results, so that launch is taken for a warm-up");
            continue;
        }
        confirm(static_cast<ShadowByte>(excused + 1 + index));
    }
}

void FindingLog::flush() {
    for (auto& [key, entry] : m_entries) {
        if (!entry.sent) {
            send(entry.event);
            entry.sent = true;
        }
    }
}

} // namespace strideview::runtime

#include "core/runtime/simulator/stream_clashes.h"

#include <cstring>

namespace strideview::runtime {
namespace {

/// How much work is remembered for one allocation, and for how many allocations. Forgetting any can
/// only miss a finding.
constexpr std::size_t mostEntriesCompared = 16;
constexpr std::size_t mostAllocationsCompared = 256;

/// The bytes of a word that a launch has read or changed, as a mask. Atomic and volatile accesses
/// are left out, because programs use those between streams on purpose.
std::uint32_t maskOf(const HostBytes& stamps, std::size_t word, StreamClashes::Ticks ticks) {
    if (!stamps) {
        return 0;
    }
    const Stamp stamp = reinterpret_cast<const Stamp*>(stamps.get())[word];
    return stamp.tick() >= ticks.first && stamp.tick() <= ticks.last &&
                   stamp.mode() == AccessMode::Plain
               ? stamp.mask()
               : 0;
}

std::size_t startOfRow(const Span& span, std::size_t row) {
    return static_cast<std::size_t>(span.offset) + row * span.pitchBytes;
}

/// The numbers of the first word of a span of one row, and of the word after its last.
std::pair<std::size_t, std::size_t> wordRangeOf(const Span& span) {
    return {startOfRow(span, 0) / 4, divideRoundingUp(startOfRow(span, 0) + span.widthBytes, 4)};
}

/// Whether a copy of one row finds the very bytes that it brings, as when each stream uploads the
/// same table.
bool changesNothing(const Copy& copy) {
    return copy.from && copy.rows() == 1 && copy.from->inside() &&
           !copy.from->overruns(copy.extent) && copy.from->allocation->side != Side::Device &&
           copy.to.allocation->side == Side::Device && copy.to.allocation->lines.filled.line != 0 &&
           !copy.to.allocation->results.launch &&
           std::memcmp(copy.to.allocation->storage + copy.to.offset(),
                       copy.from->allocation->storage + copy.from->offset(), copy.bytes()) == 0;
}

} // namespace

std::optional<StreamClashes::Clash>
StreamClashes::copyAndLaunch(const Entry& copy, const Entry& launch, bool copyFirst) {
    const RaceStamps& stamps = copy.span.allocation->stamps;
    const Ticks ticks = launch.ticks.value_or(Ticks());
    for (std::size_t row = 0; row < copy.span.rows; ++row) {
        const std::size_t start = startOfRow(copy.span, row);
        for (std::size_t word = divideRoundingUp(start, 4);
             word < (start + copy.span.widthBytes) / 4; ++word) {
            const bool changed = maskOf(stamps.writes, word, ticks) != 0;
            if (changed || (copy.party.writes && maskOf(stamps.reads, word, ticks) != 0)) {
                return copyFirst ? Clash{word * 4, copy.party.writes, changed}
                                 : Clash{word * 4, changed, copy.party.writes};
            }
        }
    }
    return std::nullopt;
}

std::optional<StreamClashes::Clash> StreamClashes::twoCopies(const Entry& earlier,
                                                             const Entry& later) {
    if (!earlier.party.writes && !later.party.writes) {
        return std::nullopt;
    }
    for (std::size_t first = 0, second = 0;
         first < earlier.span.rows && second < later.span.rows;) {
        const std::size_t firstEnd = startOfRow(earlier.span, first) + earlier.span.widthBytes;
        const std::size_t secondEnd = startOfRow(later.span, second) + later.span.widthBytes;
        const std::size_t start =
            std::max(startOfRow(earlier.span, first), startOfRow(later.span, second));
        if (start < std::min(firstEnd, secondEnd)) {
            return Clash{start, earlier.party.writes, later.party.writes};
        }
        ++(firstEnd <= secondEnd ? first : second);
    }
    return std::nullopt;
}

std::optional<StreamClashes::Clash> StreamClashes::twoLaunches(const Entry& earlier,
                                                               const Entry& later) {
    const RaceStamps& stamps = later.span.allocation->stamps;
    const Ticks before = earlier.ticks.value_or(Ticks());
    const Ticks now = later.ticks.value_or(Ticks());
    std::size_t word = wordRangeOf(earlier.span).first;
    for (const std::uint8_t changed : earlier.writtenMasks) {
        if ((changed & maskOf(stamps.reads, word, now)) != 0) {
            return Clash{word * 4, true, false};
        }
        if ((changed & maskOf(stamps.writes, word, now)) != 0) {
            return Clash{word * 4, true, true};
        }
        ++word;
    }
    for (auto [next, end] = wordRangeOf(later.span); next < end; ++next) {
        if ((maskOf(stamps.reads, next, before) & maskOf(stamps.writes, next, now)) != 0) {
            return Clash{next * 4, false, true};
        }
    }
    return std::nullopt;
}

void StreamClashes::enter(Call& call, Entry entry, bool remembered) {
    TrackedAllocation& allocation = *entry.span.allocation;
    if (m_entries.size() > mostAllocationsCompared) {
        forget();
    }
    std::deque<Entry>& entries = m_entries[allocation.address];
    for (const Entry& earlier : entries) {
        if (allocation.blame.byError || m_streams.precedes(earlier.work, entry.work.stream)) {
            continue;
        }
        const std::optional<Clash> clash = earlier.ticks && entry.ticks
                                               ? twoLaunches(earlier, entry)
                                           : earlier.ticks ? copyAndLaunch(entry, earlier, false)
                                           : entry.ticks   ? copyAndLaunch(earlier, entry, true)
                                                           : twoCopies(earlier, entry);
        if (clash) {
            Report report =
                streamsClash(allocation, clash->offset,
                             {earlier.party.name, earlier.party.place, clash->earlierWrites},
                             {entry.party.name, entry.party.place, clash->laterWrites},
                             earlier.work.stream == 0 || entry.work.stream == 0);
            // A memset is so short that programs get away with this.
            report.severity = earlier.isMemset ? Severity::Warning : Severity::Error;
            call.report(std::move(report));
            break;
        }
    }
    if (remembered) {
        entries.push_back(std::move(entry));
    }
    if (entries.size() > mostEntriesCompared) {
        entries.pop_front();
    }
}

void StreamClashes::copies(Call& call, const Copy& copy, StreamOrder::Work work, bool synchronous) {
    const bool evenRows = std::ranges::all_of(copy.ends(), [&](const CopyEnd* end) {
        return copy.extent.slices == 1 || end->rowsPerSlice == copy.extent.rows;
    });
    if (!m_streams.hasSeveral() || !evenRows) {
        return;
    }
    for (const CopyEnd* end : copy.ends()) {
        const bool writes = end == &copy.to;
        if (end->inside() && end->allocation->kernelMayTouch() && !end->overruns(copy.extent) &&
            !(writes && changesNothing(copy))) {
            enter(call,
                  {.work = work,
                   .party = {call.step().function, call.place(), writes},
                   .span = end->span(copy.extent),
                   .isMemset = !copy.from},
                  !synchronous);
        }
    }
}

void StreamClashes::beforeLaunch(StreamOrder::Work work) {
    for (auto& [address, entries] : m_entries) {
        for (Entry& entry : entries) {
            if (entry.ticks && entry.writtenMasks.empty() && entry.span.widthBytes != 0 &&
                !m_streams.precedes(entry.work, work.stream)) {
                for (auto [word, end] = wordRangeOf(entry.span); word < end; ++word) {
                    entry.writtenMasks.push_back(static_cast<std::uint8_t>(
                        maskOf(entry.span.allocation->stamps.writes, word, *entry.ticks)));
                }
            }
        }
    }
}

void StreamClashes::launched(Call& call, Span changed, StreamOrder::Work work, Ticks ticks) {
    if (m_streams.hasSeveral()) {
        enter(call, {work, {"the kernel " + call.step().label, call.place()}, changed, ticks},
              true);
    }
}

void StreamClashes::settle() {
    for (auto waiting = m_entries.begin(); waiting != m_entries.end();) {
        std::erase_if(waiting->second,
                      [this](const Entry& entry) { return m_streams.over(entry.work); });
        waiting = waiting->second.empty() ? m_entries.erase(waiting) : std::next(waiting);
    }
}

} // namespace strideview::runtime

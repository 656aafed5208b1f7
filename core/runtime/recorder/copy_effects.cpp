#include "core/runtime/recorder/copy_effects.h"

#include "core/runtime/check/access_reports.h"

#include <algorithm>
#include <cstring>

namespace strideview::runtime {
namespace {

/// Works out the destination's shadow bytes from those of the source, one row at a time.
class ShadowCopier {
public:
    ShadowCopier(Call& call, const Copy& copy)
        : m_call(call),
          m_copy(copy),
          m_source(*copy.from->allocation),
          m_target(*copy.to.allocation) {}

    void copyRow(std::size_t to, std::size_t from, std::size_t bytes) {
        const ShadowByte* shadow = m_source.shadow.at(from);
        const auto isWritten = [](ShadowByte state) { return state == written; };
        if (std::all_of(shadow, shadow + bytes, isWritten)) {
            m_target.setShadow(to, bytes, written);
            return;
        }
        std::vector<ShadowByte> copied(shadow, shadow + bytes);
        for (std::size_t byte = 0; byte < bytes; ++byte) {
            copied[byte] = copied[byte] == neverWritten ? shadowOfUnwritten(from + byte, to + byte)
                                                        : copied[byte];
        }
        // No hook will see the host use a plain variable. A program hardly copies a value into one
        // without using it, so the suspicion is confirmed at once.
        if (!m_target.watched) {
            if (std::ranges::none_of(copied, isWritten)) {
                m_call.session().findings.confirm(copied.front());
            }
            return;
        }
        m_target.keepShadow();
        std::memcpy(m_target.shadow.at(to), copied.data(), bytes);
    }

private:
    ShadowByte shadowOfUnwritten(std::size_t from, std::size_t to) {
        if (m_source.blame.byError ||
            (m_source.padded() && from % m_source.rows.pitchBytes >= m_source.rows.widthBytes) ||
            (m_source.data.type != nullptr && leafAt(m_source.data.type, from) == nullptr)) {
            return excused;
        }
        if (m_source.side == Side::Host || m_source.side == Side::Pinned) {
            // Host memory starts as zeros, so a byte with any other value has been written by a
            // library, whose writes no hook sees.
            return m_source.storage[from] != std::byte{0} ? written : neverWritten;
        }
        if (m_target.side == Side::Device || !m_call.session().backend->watchesAccesses()) {
            return neverWritten;
        }
        if (!m_suspicion) {
            Report report = neverWrittenCopy(m_source, from);
            report.place = m_call.place();
            report.spans = {{&m_source, static_cast<std::int64_t>(from), gapAt(from)},
                            {&m_target, static_cast<std::int64_t>(to), gapAt(from)}};
            m_suspicion = m_call.session().findings.suspect(std::move(report));
        }
        return *m_suspicion;
    }

    /// Returns the length of the run of unwritten bytes that starts at this offset in the source,
    /// up to the end of the copy's row.
    [[nodiscard]] std::size_t gapAt(std::size_t from) const {
        const ShadowByte* start = m_source.shadow.at(from);
        const std::size_t column = (m_source.address + from - m_copy.from->address) %
                                   std::max(m_copy.from->pitchBytes, m_copy.extent.widthBytes);
        const ShadowByte* end =
            start + std::min(m_copy.extent.widthBytes - column, m_source.bytes - from);
        return static_cast<std::size_t>(std::find(start, end, written) - start);
    }

    Call& m_call;
    const Copy& m_copy;
    TrackedAllocation& m_source;
    TrackedAllocation& m_target;
    std::optional<ShadowByte> m_suspicion;
};

/// Calls `visit` with each row's distance from the start of the destination and from the start of
/// the source, until it returns false.
template <class Visit>
void forEachRow(const Copy& copy, const Visit& visit) {
    const rules::Operand to = copy.to.operand();
    const rules::Operand from = copy.from ? copy.from->operand() : rules::Operand();
    rules::forEachRow(copy.extent, [&](std::size_t slice, std::size_t row) {
        return visit(to.distanceTo(slice, row), from.distanceTo(slice, row));
    });
}

std::size_t bytesWithin(const CopyEnd& end, std::size_t distance, std::size_t bytes) {
    return end.operand().bytesWithin(distance, bytes);
}

} // namespace

void copyShadow(Call& call, const Copy& copy) {
    TrackedAllocation& target = *copy.to.allocation;
    std::optional<ShadowCopier> copier;
    if (copy.from && copy.from->inside() && copy.from->allocation->shadow) {
        copier.emplace(call, copy);
    }
    forEachRow(copy, [&](std::size_t to, std::size_t from) {
        const std::size_t bytes = bytesWithin(copy.to, to, copy.extent.widthBytes);
        const std::size_t copied =
            copier && copy.from->allocation->shadow ? bytesWithin(*copy.from, from, bytes) : 0;
        const std::size_t offset = copy.to.address + to - target.address;
        if (copied > 0) {
            copier->copyRow(offset, copy.from->address + from - copy.from->allocation->address,
                            copied);
        }
        if (bytes > copied) {
            target.setShadow(offset + copied, bytes - copied, written);
        }
        return bytes > 0;
    });
}

void suspectMissingBytes(Call& call, const Copy& copy, int filler) {
    TrackedAllocation& target = *copy.to.allocation;
    std::optional<ShortCopy> suspected = target.watched ? suspectShortCopy(copy) : std::nullopt;
    if (!suspected) {
        return;
    }
    const std::size_t width = copy.extent.widthBytes;
    const std::size_t missing = suspected->intendedWidthBytes - width;
    suspected->report.place = call.place();
    for (const Place& caller : call.stack().callers()) {
        suspected->report.related.push_back(caller);
    }
    FindingLog& findings = call.session().findings;
    const ShadowByte unwritten = findings.suspect(suspected->report);
    // The missing part may hold values from an earlier write. Using those counts as a mistake only
    // if they differ from what a full copy would have put there.
    const ShadowByte stale =
        suspected->blatant ? findings.suspect(suspected->report, true) : written;
    target.blame.shortCopy = unwritten;
    target.blame.intendedBytes = suspected->intendedWidthBytes;
    target.keepShadow();
    forEachRow(copy, [&](std::size_t to, std::size_t from) {
        const std::size_t bytes = bytesWithin(copy.to, to + width, missing);
        const std::size_t offset = copy.to.address + to + width - target.address;
        const bool comparable =
            !copy.from || (copy.from->allocation != nullptr &&
                           bytesWithin(*copy.from, from + width, bytes) == bytes);
        const std::byte* meant =
            copy.from && comparable && bytes > 0
                ? copy.from->allocation->storage +
                      (copy.from->address + from + width - copy.from->allocation->address)
                : nullptr;
        const std::byte* held = target.storage + offset;
        const bool differs =
            comparable && bytes > 0 &&
            (meant != nullptr ? std::memcmp(held, meant, bytes) != 0
                              : std::any_of(held, held + bytes, [filler](std::byte value) {
                                    return value != static_cast<std::byte>(filler);
                                }));
        for (ShadowByte& state : std::span(target.shadow.at(offset), bytes)) {
            state = state == neverWritten ? unwritten : state == written && differs ? stale : state;
        }
        return bytes > 0;
    });
}

void shareShapes(Call& call, const Copy& copy) {
    if (!copy.from || !copy.from->inside()) {
        return;
    }
    StepWriter& steps = call.session().steps;
    for (const auto& [end, otherEnd] :
         {std::pair(&copy.to, &*copy.from), std::pair(&*copy.from, &copy.to)}) {
        TrackedAllocation& allocation = *end->allocation;
        const TrackedAllocation& other = *otherEnd->allocation;
        if (allocation.data.type == nullptr && other.data.type != nullptr && end->offset() == 0) {
            allocation.data.type = &elementOf(*other.data.type);
            allocation.record.described = false;
        }
        steps.show(allocation);
        if (copy.rows() > 1) {
            steps.shapes().notePitch(allocation, end->pitchBytes, call.place().line);
        }
    }
    TrackedAllocation& to = *copy.to.allocation;
    const TrackedAllocation& from = *copy.from->allocation;
    if (copy.bytes() == to.bytes && to.bytes == from.bytes &&
        to.elementBytes() == from.elementBytes()) {
        steps.shapes().noteCopy(to, from);
    }
}

} // namespace strideview::runtime

#include "core/program/recorder/copy_effects.h"

#include "core/check/access_reports.h"

#include <algorithm>
#include <cstring>

namespace strideview {
namespace {

/// Turns the source's marks into the destination's.
class MarkCarrier {
public:
    MarkCarrier(Call& call, const Copy& copy)
        : m_call(call), m_copy(copy), m_source(*copy.from->block), m_target(*copy.to.block) {}

    void carry(std::size_t to, std::size_t from, std::size_t bytes) {
        const Mark* marks = m_source.markAt(from);
        const auto isWritten = [](Mark mark) { return mark == written; };
        if (std::all_of(marks, marks + bytes, isWritten)) {
            m_target.setMarks(to, bytes, written);
            return;
        }
        std::vector<Mark> carried(marks, marks + bytes);
        for (std::size_t byte = 0; byte < bytes; ++byte) {
            carried[byte] = carried[byte] == neverWritten ? markOfUnwritten(from + byte, to + byte)
                                                          : carried[byte];
        }
        // No hook watches a plain variable, and nobody fetches one without using it.
        if (!m_target.watched) {
            if (std::ranges::none_of(carried, isWritten)) {
                m_call.session().findings.confirm(carried.front());
            }
            return;
        }
        m_target.keepMarks();
        std::memcpy(m_target.markAt(to), carried.data(), bytes);
    }

private:
    Mark markOfUnwritten(std::size_t from, std::size_t to) {
        if (m_source.blamed ||
            (m_source.padded() && from % m_source.pitchBytes >= m_source.widthBytes) ||
            (m_source.type != nullptr && leafAt(m_source.type, from) == nullptr)) {
            return excused;
        }
        if (m_source.side == Side::Host || m_source.side == Side::Pinned) {
            // Host memory starts as zeros, so anything else has been written by a library.
            return m_source.storage[from] != std::byte{0} ? written : neverWritten;
        }
        if (m_target.side == Side::Device || !m_call.session().route->watchesAccesses()) {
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

    [[nodiscard]] std::size_t gapAt(std::size_t from) const {
        const Mark* start = m_source.markAt(from);
        const std::size_t column = (m_source.address + from - m_copy.from->address) %
                                   std::max(m_copy.from->pitchBytes, m_copy.extent.widthBytes);
        const Mark* end =
            start + std::min(m_copy.extent.widthBytes - column, m_source.bytes - from);
        return static_cast<std::size_t>(std::find(start, end, written) - start);
    }

    Call& m_call;
    const Copy& m_copy;
    MemoryBlock& m_source;
    MemoryBlock& m_target;
    std::optional<Mark> m_suspicion;
};

} // namespace

std::size_t bytesWithin(const CopyEnd& end, std::size_t distance, std::size_t bytes) {
    if (end.block == nullptr) {
        return bytes;
    }
    const Address start = end.address + distance;
    return end.block->live && end.block->holds(start)
               ? std::min(bytes, end.block->address + end.block->bytes - start)
               : 0;
}

void carryMarks(Call& call, const Copy& copy) {
    MemoryBlock& target = *copy.to.block;
    std::optional<MarkCarrier> carrier;
    if (copy.from && copy.from->inside() && copy.from->block->marks) {
        carrier.emplace(call, copy);
    }
    forEachRow(copy, [&](std::size_t to, std::size_t from) {
        const std::size_t bytes = bytesWithin(copy.to, to, copy.extent.widthBytes);
        const std::size_t carried =
            carrier && copy.from->block->marks ? bytesWithin(*copy.from, from, bytes) : 0;
        const std::size_t offset = copy.to.address + to - target.address;
        if (carried > 0) {
            carrier->carry(offset, copy.from->address + from - copy.from->block->address, carried);
        }
        if (bytes > carried) {
            target.setMarks(offset + carried, bytes - carried, written);
        }
        return bytes > 0;
    });
}

void markMissing(Call& call, const Copy& copy, int filler) {
    MemoryBlock& target = *copy.to.block;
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
    const Mark unwritten = findings.suspect(suspected->report);
    // Older values there are evidence only where they differ from what was meant to replace them.
    const Mark stale = suspected->blatant ? findings.suspect(suspected->report, true) : written;
    target.shortCopy = unwritten;
    target.intendedBytes = suspected->intendedWidthBytes;
    target.keepMarks();
    forEachRow(copy, [&](std::size_t to, std::size_t from) {
        const std::size_t bytes = bytesWithin(copy.to, to + width, missing);
        const std::size_t offset = copy.to.address + to + width - target.address;
        const bool comparable =
            !copy.from ||
            (copy.from->block != nullptr && bytesWithin(*copy.from, from + width, bytes) == bytes);
        const std::byte* meant =
            copy.from && comparable && bytes > 0
                ? copy.from->block->storage +
                      (copy.from->address + from + width - copy.from->block->address)
                : nullptr;
        const std::byte* held = target.storage + offset;
        const bool differs =
            comparable && bytes > 0 &&
            (meant != nullptr ? std::memcmp(held, meant, bytes) != 0
                              : std::any_of(held, held + bytes, [filler](std::byte value) {
                                    return value != static_cast<std::byte>(filler);
                                }));
        for (Mark& mark : std::span(target.markAt(offset), bytes)) {
            mark = mark == neverWritten ? unwritten : mark == written && differs ? stale : mark;
        }
        return bytes > 0;
    });
}

void shareShapes(const Copy& copy) {
    if (!copy.from || !copy.from->inside()) {
        return;
    }
    for (const auto& [end, otherEnd] :
         {std::pair(&copy.to, &*copy.from), std::pair(&*copy.from, &copy.to)}) {
        MemoryBlock& block = *end->block;
        const MemoryBlock& other = *otherEnd->block;
        const auto before = std::pair(block.type, block.columns);
        if (block.type == nullptr && other.type != nullptr && end->offset() == 0) {
            block.type = &elementOf(*other.type);
        }
        if (copy.rows() > 1 && block.columns == 0 && end->pitchBytes % block.elementBytes() == 0) {
            block.columns = end->pitchBytes / block.elementBytes();
        } else if (copy.bytes() == block.bytes && block.bytes == other.bytes &&
                   block.elementBytes() == other.elementBytes()) {
            block.twin = other.address;
            const bool hasRows = other.type != nullptr && other.type->kind == TypeKind::Array;
            block.columns = block.columns != 0 ? block.columns
                            : hasRows          ? other.type->bytes / other.elementBytes()
                                               : other.columns;
        }
        block.record.described =
            block.record.described && before == std::pair(block.type, block.columns);
    }
}

} // namespace strideview

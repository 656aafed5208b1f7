#include "core/runtime/recorder/copy_suspicions.h"

#include "core/runtime/recorder/copy_effects.h"

#include <cstring>

namespace strideview::runtime {
namespace {

Report placedAt(const Call& call, Report report) {
    report.place = call.place();
    for (const Place& caller : call.stack().callers()) {
        report.related.push_back(caller);
    }
    return report;
}

/// A call that starts a whole number of its own lengths into an allocation shows that the program
/// works in chunks. A chunk at the start is then not a copy that falls short.
void noteChunk(FindingLog& findings, const Copy& copy) {
    for (const CopyEnd* end : copy.ends()) {
        if (copy.pitched || !end->inside() || end->offset() == 0 ||
            end->allocation->rows.pitchBytes != 0) {
            continue;
        }
        Blame& blame = end->allocation->blame;
        const std::size_t offset = end->address - end->allocation->address;
        if (offset % copy.bytes() == 0 && copy.bytes() % end->allocation->elementBytes() == 0) {
            blame.chunkBytes = copy.bytes();
            if (blame.shortCopyBytes == copy.bytes()) {
                findings.withdraw(blame.staleAfterShortCopy);
            }
        }
    }
}

/// Gives the mark to those bytes of one end that have the shadow value `state`.
void markBytes(const Copy& copy, const CopyEnd& end, ShadowByte state, ShadowByte mark) {
    TrackedAllocation& allocation = *end.allocation;
    allocation.keepShadow();
    forEachRow(copy, [&](std::size_t to, std::size_t from) {
        const std::size_t distance = &end == &copy.to ? to : from;
        const std::size_t bytes = bytesWithin(end, distance, copy.extent.widthBytes);
        std::ranges::replace(
            std::span(allocation.shadow.at(end.address + distance - allocation.address), bytes),
            state, mark);
        return bytes > 0;
    });
}

/// Returns whether the call seems to leave other values than were meant.
bool suspectValues(Call& call, const Copy& copy, int filler) {
    Session& session = call.session();
    std::optional<Report> report =
        copy.from ? suspectElementType(copy)
                  : suspectMemsetValue(copy, filler,
                                       session.callText.argumentAt(
                                           call.place(), copy.function,
                                           copy.function.starts_with("cudaMemset2D") ? 2 : 1));
    if (!report) {
        return false;
    }
    if (!copy.to.allocation->watched) {
        // No hook will see the host use a plain variable, and it hardly fetches one in vain.
        call.report(std::move(*report));
        return true;
    }
    const ShadowByte mark = session.findings.suspect(placedAt(call, std::move(*report)), true);
    markBytes(copy, copy.to, written, mark);
    if (differentElementSizes(copy)) {
        // The same mistake explains the elements that too few bytes have left out.
        TrackedAllocation& target = *copy.to.allocation;
        std::ranges::replace(std::span(target.shadow.at(0), target.bytes), neverWritten, mark);
    }
    return true;
}

void suspectUpload(Call& call, const Copy& copy) {
    if (std::optional<Report> report = suspectLostResults(copy)) {
        FindingLog& findings = call.session().findings;
        const ShadowByte mark = findings.suspect(placedAt(call, std::move(*report)));
        if (Suspicion* suspicion = findings.suspicion(mark)) {
            suspicion->onlyForHost = true;
            markBytes(copy, *copy.from, neverWritten, mark);
        }
    }
}

void suspectMissingBytes(Call& call, const Copy& copy, int filler) {
    TrackedAllocation& target = *copy.to.allocation;
    std::optional<ShortCopy> suspected = suspectShortCopy(copy);
    if (!suspected) {
        return;
    }
    const std::size_t width = copy.extent.widthBytes;
    const std::size_t missing = suspected->intendedWidthBytes - width;
    suspected->report = placedAt(call, std::move(suspected->report));
    FindingLog& findings = call.session().findings;
    const ShadowByte unwritten = findings.suspect(suspected->report);
    // The missing part may hold values from an earlier write. Using those counts as a mistake only
    // if they differ from what a full copy would have put there.
    const ShadowByte stale =
        suspected->blatant ? findings.suspect(suspected->report, true) : written;
    target.blame.shortCopy = unwritten;
    target.blame.staleAfterShortCopy = stale;
    target.blame.shortCopyBytes = copy.bytes();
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

} // namespace

std::string_view sizeSpellingOf(Call& call, const Copy& copy) {
    if (copy.function.find("3D") != std::string_view::npos) {
        return {};
    }
    std::size_t index = !copy.pitched ? 2 : copy.from ? 4 : 3;
    if (copy.takesArrays && copy.function.starts_with("cudaMemcpy2D")) {
        index = copy.function.ends_with("ArrayToArray") ? 6 : 5;
    }
    return call.session().callText.argumentAt(call.place(), copy.function, index);
}

void suspectCopy(Call& call, const Copy& copy, int filler) {
    if (!call.session().backend->watchesAccesses()) {
        return;
    }
    noteChunk(call.session().findings, copy);
    suspectUpload(call, copy);
    if (!suspectValues(call, copy, filler) && copy.to.allocation->watched) {
        suspectMissingBytes(call, copy, filler);
    }
}

} // namespace strideview::runtime

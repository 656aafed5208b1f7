// The findings about missing waits, between the host and the device or between two streams.

#include "core/runtime/check/access_reports.h"

#include <fmt/core.h>

namespace strideview::runtime {

Report missingSync(const MemoryAccess& access, std::string_view work, Place workPlace,
                   bool workWrites) {
    return {
        .kind = FindingKind::MissingSync,
        .title = "The host does not wait for the device",
        .message = fmt::format("{} while {} on {} may still be {} it.", access.text(), work,
                               lineText(workPlace), workWrites ? "writing" : "reading"),
        .why = "A launch or an async copy only joins a queue, and the host runs on at once. A "
               "wait for another stream or an earlier event, a single query, a callback and a copy "
               "within the device do not wait for it.",
        .onGpu =
            access.allocation->side == Side::Managed
                ? "Whether old or new values are seen depends on timing. Under WSL2, under Windows "
                  "and on many Jetson boards the program crashes instead, because the host may not "
                  "touch managed memory there while a kernel runs."
                : "No error. Whether old or new values are seen depends on timing.",
        .fix = fmt::format("Between {} and this line, call cudaDeviceSynchronize(), or "
                           "cudaStreamSynchronize() on the stream of that work.",
                           lineText(workPlace)),
        .spans = access.spans(),
        .related = {workPlace}};
}

Report lostOutput(std::string_view kernel) {
    return {.kind = FindingKind::MissingSync,
            .severity = Severity::Warning,
            .title = "A kernel's output is never shown",
            .message =
                fmt::format("{} prints, but the program ends without waiting for it.", kernel),
            .why = "A kernel prints into a buffer, which is written out only when the host waits "
                   "for the device.",
            .onGpu = "No error, and usually no output.",
            .fix = "Call cudaDeviceSynchronize() after the launch."};
}

Report eventNotReady(Place recorded, bool busy) {
    return {
        .kind = FindingKind::MissingSync,
        .severity = busy ? Severity::Error : Severity::Warning,
        .title = "An event's time is asked for before it has happened",
        .message = fmt::format("cudaEventElapsedTime is called without a wait for the event that "
                               "is recorded on {}.",
                               lineText(recorded)),
        .why = "Recording an event only puts it into a queue, and cudaEventElapsedTime does not "
               "wait for it.",
        .onGpu = "Unless the host has been busy for long enough, the call returns "
                 "cudaErrorNotReady and stores no time.",
        .fix = "Call cudaEventSynchronize() on that event before this line.",
        .related = {recorded}};
}

Report streamsClash(TrackedAllocation& allocation, std::size_t offset, const StreamParty& earlier,
                    const StreamParty& later, bool inDefaultStream) {
    const auto start = static_cast<std::int64_t>(offset);
    return {.kind = FindingKind::MissingSync,
            .title = "Work in two streams touches the same bytes in no order",
            .message = fmt::format("{} is {} by {} while {} on {}, in another stream, may still be "
                                   "{} it.",
                                   elementName(allocation, start),
                                   later.writes ? "written" : "read", later.name, earlier.name,
                                   lineText(earlier.place), earlier.writes ? "writing" : "reading"),
            .why = inDefaultStream ? "The default stream and a stream that is created with "
                                     "cudaStreamNonBlocking do not wait for each other."
                                   : "Only the work within one stream is done in order.",
            .onGpu = "No error. Whether old or new values are seen depends on timing.",
            .fix =
                "Put both into one stream, or wait for the first: with cudaStreamSynchronize() on "
                "its stream, or with an event and cudaStreamWaitEvent().",
            .spans = {{&allocation, start,
                       std::min(allocation.elementBytes(), allocation.bytes - offset)}},
            .related = {earlier.place}};
}

} // namespace strideview::runtime

// The findings about missing synchronisation, between threads or between the host and the device.

#include "core/runtime/check/access_reports.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

const char* raceFix(const TrackedAllocation& allocation, const RaceParty& first,
                    const RaceParty& second) {
    if (first.writes) {
        return "Give each thread an element of its own (check the index), or let only one of them "
               "write.";
    }
    if (allocation.kind != Storage::Shared) {
        return "Write results to a second array, or use an atomic such as atomicAdd where threads "
               "update one value.";
    }
    return first.place == second.place
               ? "Call __syncthreads() after each round. Within a round, read into a local "
                 "variable, call __syncthreads(), then write; for one shared total, use atomicAdd."
               : "Call __syncthreads() between the writes and the reads, and again before the next "
                 "writes.";
}

} // namespace

Report missingSync(const MemoryAccess& access, std::string_view work, Place workPlace,
                   bool workWrites) {
    return {.kind = FindingKind::MissingSync,
            .title = "The host does not wait for the device",
            .message = fmt::format("{} while {} on {} may still be {} it.", access.text(), work,
                                   lineText(workPlace), workWrites ? "writing" : "reading"),
            .why = "A launch or an async copy only joins a queue, and the host runs on at once.",
            .onGpu = "No error. Whether old or new values are seen depends on timing.",
            .fix = "Call cudaDeviceSynchronize(), or cudaStreamSynchronize() on that stream, "
                   "before this line.",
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

Report race(const MemoryAccess& access, const RaceParty& first, const RaceParty& second,
            RaceKind kind, bool sameBlock) {
    const bool oneLine = first.place == second.place;
    Report report{
        .kind = FindingKind::Race,
        .severity = kind == RaceKind::Harmful ? Severity::Error : Severity::Warning,
        .title = fmt::format("Threads race on {}", nameOf(*access.allocation)),
        .message = fmt::format(
            "{} is {} by {} and {} by {}{}, with nothing to order the two.",
            elementName(*access.allocation, access.allocation->offsetOf(access.address)),
            first.writes ? "written" : "read", first.thread, first.writes ? "again" : "written",
            second.thread, oneLine ? "" : " on " + lineText(second.place)),
        .why = sameBlock ? "Threads run in no fixed order, so either access may come first."
                         : "Blocks run in no fixed order, and __syncthreads() orders only the "
                           "threads of one block.",
        .onGpu = "No error. The result depends on timing, and may change with the run, the size or "
                 "the GPU.",
        .fix = raceFix(*access.allocation, first, second),
        .spans = access.spans(),
        .related = {second.place}};
    if (kind == RaceKind::EqualValues) {
        report.onGpu =
            "It works for as long as the write leaves the value as it is, which it does here.";
        report.fix = "Let one thread do the write, or use an atomic.";
    } else if (kind == RaceKind::Lockstep) {
        report.why =
            "The code counts on a warp's threads moving in step, which volatile does not ensure.";
        report.onGpu = "It usually works, but since Volta the threads of a warp may drift apart.";
        report.fix = "Put __syncwarp() between the reads and the writes, or use __shfl_down_sync.";
    }
    return report;
}

Report barrierDivergence(const RaceParty& first, const RaceParty& second) {
    return {.kind = FindingKind::BarrierDivergence,
            .title = "Threads of a block wait at different barriers",
            .message =
                fmt::format("While {} waits at this __syncthreads(), {} waits at the one on {}.",
                            first.thread, second.thread, lineText(second.place)),
            .why = "Every thread of a block that is still running must reach the same barrier, and "
                   "a branch or a loop count has split them.",
            .onGpu = "It is undefined: the kernel may hang, or pass the barriers out of step and "
                     "give wrong results.",
            .fix = "Move the barrier out of the condition, and give every thread the same number "
                   "of rounds.",
            .related = {second.place},
            .place = first.place};
}

} // namespace strideview::runtime

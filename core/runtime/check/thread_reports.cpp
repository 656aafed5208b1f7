// The findings about how the threads of one launch work together: races, barriers and warps.

#include "core/runtime/check/access_reports.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview::runtime {
namespace {

std::string raceFix(const TrackedAllocation& allocation, const RaceParty& first,
                    const RaceParty& second, bool sameBlock, Place lastBarrier) {
    const bool shared = allocation.kind == Storage::Shared;
    const bool oneLine = first.place == second.place;
    const std::string separate =
        shared      ? "put __syncthreads() between the two"
        : sameBlock ? "put __syncthreads() between the two, or if other blocks take part, the end "
                      "of a launch"
                    : "move one of the two into a launch of its own, or out of the kernel";
    if (first.atomic || second.atomic) {
        return fmt::format("An atomic is safe only among other atomics, so {}.", separate);
    }
    if (first.writes) {
        return oneLine
                   ? "Give each thread an element of its own (check the index), or let only one "
                     "of them write."
                   : fmt::format("Give each thread an element of its own. If one write is meant "
                                 "to follow the other, {}.",
                                 separate);
    }
    if (oneLine) {
        return shared ? "Call __syncthreads() after each round. Within a round, read into a local "
                        "variable, call __syncthreads(), then write; for one shared total, use "
                        "atomicAdd."
                      : "Write results to a second array, or use an atomic such as atomicAdd where "
                        "threads update one value.";
    }
    if (!shared) {
        return fmt::format("If the read is meant to get the old value, write results to a second "
                           "array. If it is meant to get the new one, {}. Where threads update one "
                           "value, use an atomic.",
                           separate);
    }
    const auto [upper, lower] = std::minmax(first.place, second.place);
    if (upper < lastBarrier && lastBarrier < lower) {
        return fmt::format("The barrier on {} keeps the two apart only within one round. Call "
                           "__syncthreads() after {} too, before the next round comes to {}.",
                           lineText(lastBarrier), lineText(lower), lineText(upper));
    }
    return fmt::format("Call __syncthreads() between {} and {}, where all threads reach it.",
                       lineText(upper), lineText(lower));
}

/// The cause of a race in a program that has tried to order the two accesses.
std::optional<Cause> flawedOrdering(RaceKind kind, const std::string& name) {
    switch (kind) {
    case RaceKind::Lockstep:
        return Cause{
            "A warp's threads race on " + name,
            "The code counts on a warp's threads moving in step, which volatile does not ensure.",
            "Put __syncwarp() between the reads and the writes, or use __shfl_down_sync."};
    case RaceKind::UnfencedWrite:
        return Cause{
            fmt::format("No fence follows the write to {}", name),
            "A fence publishes only the writes that come before it. Another thread may see "
            "the flag or the open lock, and still not see this write.",
            "Call __threadfence() after the write, and before the flag is set or the lock "
            "is opened."};
    case RaceKind::BlockFence:
        return Cause{
            fmt::format("A block's fence does not publish {} to other blocks", name),
            "__threadfence_block() and the atomics whose names end in _block order accesses "
            "only for the threads of the same block.",
            "Use __threadfence(), and atomics without _block."};
    case RaceKind::BlockAtomic:
        return Cause{fmt::format("A block's atomic on {} is used across blocks", name),
                     "An atomic whose name ends in _block is atomic only among the threads of one "
                     "block.",
                     "Use the atomic without _block."};
    case RaceKind::VolatileWrites:
        return Cause{fmt::format("Volatile writes race on {}", name),
                     "volatile makes each access reach memory, but puts the accesses of different "
                     "threads in no order.",
                     "Make both writes while the lock is held, with __threadfence() before it is "
                     "opened, or use an atomic."};
    case RaceKind::Harmful:
    case RaceKind::EqualValues:
    case RaceKind::Peek:
        break;
    }
    return std::nullopt;
}

} // namespace

Report race(const MemoryAccess& access, const RaceParty& first, const RaceParty& second,
            RaceKind kind, bool sameBlock, Place lastBarrier) {
    const bool oneLine = first.place == second.place;
    const std::string name = nameOf(*access.allocation);
    Report report{
        .kind = FindingKind::Race,
        .severity = isHarmful(kind) ? Severity::Error : Severity::Warning,
        .title = "Threads race on " + name,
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
        .fix = raceFix(*access.allocation, first, second, sameBlock, lastBarrier),
        .spans = access.spans(),
        .related = {second.place}};
    if (kind == RaceKind::EqualValues) {
        report.onGpu =
            "It works for as long as the write leaves the value as it is, which it does here.";
        if (first.writes) {
            report.fix = "Let one thread do the write, or use an atomic.";
        }
    } else if (kind == RaceKind::Lockstep) {
        report.onGpu = "It usually works, but since Volta the threads of a warp may drift apart.";
    }
    std::optional<Cause> cause = flawedOrdering(kind, name);
    return cause ? withCause(std::move(report), std::move(*cause)) : report;
}

Report readGuardsAtomic(Report race) {
    race.severity = Severity::Warning;
    race.onGpu =
        "It works if an old value can only lead to a needless atomic, as before atomicMax. "
        "If the test is meant to admit one thread, several may pass it.";
    return withCause(
        std::move(race),
        {"A plain read races with other threads' atomics",
         "The read and the atomic after it are two steps, so another thread can change "
         "the value in between.",
         "Decide by the old value that the atomic returns, or leave out the test."});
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

Report barrierSkipped(const RaceParty& waiting, std::string_view ended) {
    return {.kind = FindingKind::BarrierDivergence,
            .severity = Severity::Warning,
            .title = "A barrier stands under a condition that differs within the block",
            .message =
                fmt::format("While {} waits at this __syncthreads(), {} goes round it and ends.",
                            waiting.thread, ended),
            .why = "CUDA allows a barrier in an if or a loop only where all threads of the block "
                   "decide alike.",
            .onGpu = "It is undefined. It usually works, because a thread that has ended is not "
                     "waited for, but it may hang or give wrong results.",
            .fix = "Move the barrier out of the condition, and give every thread the same number "
                   "of rounds.",
            .place = waiting.place};
}

Report laneOutsideMask(std::string_view thread, std::uint32_t lane, std::uint32_t mask) {
    return {.kind = FindingKind::WarpMask,
            .title = "A lane is not in its own mask",
            .message = fmt::format("The call is made by {}, which is lane {}, with the mask {:#x}.",
                                   thread, lane, mask),
            .why =
                "The mask must have a bit for every lane that makes the call, and this lane's bit "
                "is not set.",
            .onGpu = "It is undefined: the lanes may get wrong values, or the kernel may fail.",
            .fix = "Let only the lanes of the mask make the call, or take the mask from "
                   "__ballot_sync() with the condition that leads here."};
}

Report absentLane(std::string_view thread, std::size_t shortBlockThreads) {
    const Report report{
        .kind = FindingKind::WarpMask,
        .severity = Severity::Warning,
        .message = fmt::format("Through this shuffle, {} gets and uses a value from a lane that "
                               "takes no part.",
                               thread),
        .onGpu =
            "No error. The value is undefined; it is often 0, which hides the mistake in a sum."};
    if (shortBlockThreads != 0) {
        return withCause(
            report, {"A shuffle reads past the end of a short warp",
                     fmt::format("A block has {} threads, so its last warp has only {} lanes.",
                                 shortBlockThreads, shortBlockThreads % warpLanes),
                     "Round the block's size up to a multiple of 32, and let the threads without "
                     "data bring a neutral value, such as 0 for a sum."});
    }
    return withCause(
        report, {"A shuffle reads from a lane that takes no part",
                 "That lane has returned, has taken another branch, or is not in the mask.",
                 "Let all lanes reach the shuffle, those without data with a neutral value, or "
                 "use the result only where its lane takes part."});
}

Report sharedAlias(std::string_view thread, std::string_view lost, std::string_view other,
                   Place readAt) {
    return {.kind = FindingKind::SharedAlias,
            .title = fmt::format("{} and {} are the same memory", lost, other),
            .message =
                fmt::format("This store into {} overwrites the element of {} that {} then reads "
                            "on {}.",
                            other, lost, thread, lineText(readAt)),
            .why = "All extern __shared__ arrays of a kernel start at the same address.",
            .onGpu = "No error. Each array's stores overwrite the other's values.",
            .fix = fmt::format("Declare only {} as extern __shared__, and make {} a pointer to "
                               "the bytes after its last element.",
                               lost, other),
            .related = {readAt}};
}

} // namespace strideview::runtime

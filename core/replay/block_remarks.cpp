#include "core/replay/block_remarks.h"

#include "core/base/text.h"
#include "core/replay/cells.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <unordered_map>

namespace strideview {
namespace {

/// Bytes of a shared array, or beside it, among which a finding's access lies.
struct SharedBytes {
    std::string array;
    std::int64_t offset;
    std::int64_t count;
};

std::optional<SharedBytes> sharedBytesOf(const Trace& trace, const Finding& finding) {
    const auto isShared = [&trace](BlockId block) {
        return trace.block(block).allocation.storage == Storage::Shared;
    };
    for (const Stray& stray : finding.strays) {
        if (isShared(stray.block)) {
            return SharedBytes{trace.block(stray.block).name, stray.offset,
                               static_cast<std::int64_t>(stray.bytes)};
        }
    }
    for (const Region& region : finding.bytes) {
        if (isShared(region.block)) {
            return SharedBytes{trace.block(region.block).name,
                               static_cast<std::int64_t>(region.offset), 1};
        }
    }
    return std::nullopt;
}

/// A thread's accesses to those bytes, each with the number of barriers that the thread has passed.
std::vector<std::pair<FindingAccess, std::size_t>>
accessesTo(const BlockReplay& replay, std::uint32_t thread, const SharedBytes& bytes) {
    const auto touches = [&](const BlockEvent& event) {
        return event.thread == thread && event.kind != BlockEventKind::Assignment &&
               event.offset < bytes.offset + bytes.count &&
               bytes.offset < event.offset + event.bytes &&
               replay.symbols.arrays[event.target].space == MemorySpace::Shared &&
               replay.symbols.arrays[event.target].name == bytes.array;
    };
    std::vector<std::pair<FindingAccess, std::size_t>> found;
    std::size_t barriers = 0;
    for (std::size_t step = 0; step < replay.steps.size(); ++step) {
        if (!replay.isActive(step, thread)) {
            continue;
        }
        for (const BlockEvent& event : replay.eventsOf(step)) {
            if (touches(event)) {
                found.push_back(
                    {{thread, step, static_cast<std::uint32_t>(&event - replay.events.data())},
                     barriers});
            }
        }
        barriers += replay.steps[step].barrier;
    }
    return found;
}

/// The first barriers at which two threads wait in different places.
std::vector<FindingAccess> differingBarriers(const BlockReplay& replay, std::uint32_t first,
                                             std::uint32_t second) {
    std::array<std::vector<std::size_t>, 2> waits;
    for (const std::size_t step : replay.barrierSteps()) {
        for (const std::size_t which : {0U, 1U}) {
            if (replay.isActive(step, which == 0 ? first : second)) {
                waits.at(which).push_back(step);
            }
        }
    }
    const auto [mine, theirs] =
        std::ranges::mismatch(waits[0], waits[1], [&](std::size_t a, std::size_t b) {
            return replay.steps[a].line == replay.steps[b].line;
        });
    if (mine == waits[0].end() || theirs == waits[1].end()) {
        return {};
    }
    return {{first, *mine}, {second, *theirs}};
}

std::string endingText(const Trace& trace, const BlockReplay& replay) {
    if (replay.ending == BlockEnding::CutShort) {
        return "This block does too much to be kept whole, so only its first " +
               counted(replay.steps.size(), "step") + " are shown.";
    }
    return fmt::format(
        "Thread {} fails on line {}, which ends the kernel. The threads after it have not "
        "come as far.",
        indexText(trace.step(replay.launchStep).launch.value_or(Launch()).block,
                  replay.failedThread),
        replay.steps[replay.failedStep].line);
}

} // namespace

std::vector<std::string> remarksOn(const Trace& trace, const BlockReplay& replay) {
    if (replay.ending != BlockEnding::Finished) {
        return {endingText(trace, replay)};
    }
    // For each array of global memory, whether each cell that is loaded has any effect.
    std::map<std::uint32_t, std::unordered_map<std::int64_t, bool>> loaded;
    std::map<std::uint32_t, std::pair<std::size_t, std::size_t>> stored;
    for (const BlockEvent& event : replay.events) {
        if (event.kind == BlockEventKind::Assignment) {
            continue;
        }
        const bool shared = replay.symbols.arrays[event.target].space == MemorySpace::Shared;
        if (!shared && event.kind == BlockEventKind::Load) {
            loaded[event.target][event.offset] |= !event.unused;
        } else if (shared && event.stores()) {
            ++stored[event.target].first;
            stored[event.target].second += event.unused ? 1 : 0;
        }
    }
    std::vector<std::string> remarks;
    constexpr std::size_t mostRemarks = 4;
    for (const auto& [array, cells] : loaded) {
        const auto lost = static_cast<std::size_t>(
            std::ranges::count_if(cells, [](const auto& cell) { return !cell.second; }));
        if (lost != 0 && remarks.size() < mostRemarks) {
            remarks.push_back(fmt::format(
                "{} of the {} that this block reads from {} {} no output.", grouped(lost),
                counted(cells.size(), "cell"), arrayName(trace, replay.symbols.arrays[array]),
                lost == 1 ? "reaches" : "reach"));
        }
    }
    for (const auto& [array, counts] : stored) {
        if (const auto [all, lost] = counts; lost != 0) {
            remarks.push_back(fmt::format("{} of the {} stored in {} {} no output.", grouped(lost),
                                          counted(all, "value"), replay.symbols.arrays[array].name,
                                          lost == 1 ? "reaches" : "reach"));
        }
    }
    return remarks;
}

bool liesInsideBlock(const Trace& trace, const Finding& finding) {
    return !finding.threads.empty() &&
           (finding.kind == "barrier-divergence" || sharedBytesOf(trace, finding));
}

std::optional<std::uint64_t> blockOf(const Launch& launch, const Finding& finding) {
    return finding.threads.empty() || launch.blockThreads() == 0
               ? std::nullopt
               : std::optional(finding.threads.front() / launch.blockThreads());
}

std::vector<FindingAccess> accessesOf(const Trace& trace, const BlockReplay& replay,
                                      const Finding& finding) {
    std::vector<std::uint32_t> threads;
    for (const std::uint64_t thread : finding.threads) {
        if (thread / replay.threads == replay.block) {
            threads.push_back(static_cast<std::uint32_t>(thread % replay.threads));
        }
    }
    const auto bytes = sharedBytesOf(trace, finding);
    if (!bytes || threads.empty()) {
        return threads.size() > 1 ? differingBarriers(replay, threads[0], threads[1])
                                  : std::vector<FindingAccess>();
    }
    const auto isBlamed = [&](const FindingAccess& access) {
        return replay.steps[access.step].line == finding.place.line;
    };
    const auto mine = accessesTo(replay, threads[0], *bytes);
    const auto theirs =
        threads.size() > 1 ? accessesTo(replay, threads[1], *bytes) : decltype(mine)();
    // A race is two accesses between the same barriers, of which one is a store.
    for (const auto& [first, barriers] : mine) {
        for (const auto& [second, otherBarriers] : std::ranges::equal_range(
                 theirs, barriers, {}, [](const auto& access) { return access.second; })) {
            if ((replay.events[first.event].stores() || replay.events[second.event].stores()) &&
                (isBlamed(first) || isBlamed(second))) {
                return {first, second};
            }
        }
    }
    const auto blamed =
        std::ranges::find_if(mine, [&](const auto& access) { return isBlamed(access.first); });
    if (blamed != mine.end()) {
        return {blamed->first};
    }
    // An access that ends the kernel is never made, so it has no event.
    return replay.ending == BlockEnding::Failed && replay.failedThread == threads[0]
               ? std::vector<FindingAccess>{{threads[0], replay.failedStep}}
               : std::vector<FindingAccess>();
}

} // namespace strideview

#include "app/steps/launch/launch_wording.h"

#include "app/steps/scene/names.h"
#include "app/steps/scene/threads.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace strideview {
namespace {

QString text(const std::string& words) {
    return QString::fromStdString(words);
}

std::string indexText(const std::array<std::uint32_t, 3>& index,
                      const std::array<std::uint32_t, 3>& extents) {
    const std::size_t axes = extents[2] > 1 ? 3 : extents[1] > 1 ? 2 : 1;
    return axes == 1 ? std::to_string(index[0])
                     : fmt::format("({})", fmt::join(std::span(index).first(axes), ", "));
}

std::string accessCount(std::size_t count) {
    return grouped(count) + (count == 1 ? " access" : " accesses");
}

std::size_t threadCount(const Launch& launch) {
    std::size_t count = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        count = saturatingMultiply(count, std::size_t{launch.grid[axis]} * launch.block[axis]);
    }
    return count;
}

} // namespace

QString threadText(const Launch& launch, std::uint64_t thread) {
    const ThreadIndex index = threadIndexOf(launch, thread);
    return text(fmt::format("thread {} of block {}", indexText(index.thread, launch.block),
                            indexText(index.block, launch.grid)));
}

QString kindText(AccessKind kind) {
    return kind == AccessKind::Load ? "○ load" : kind == AccessKind::Store ? "● store" : "● atomic";
}

QString placeText(const Plan& plan, const Access& access) {
    if (access.block == noBlock) {
        return text(fmt::format("address {:#x}", static_cast<Address>(access.offset)));
    }
    return cellName(plan, access.block, access.offset);
}

QString coverageText(const Trace& trace, const Step& step) {
    if (!trace.header().simulated) {
        return "A real GPU shows no single accesses, so none was checked or recorded. Run on the "
               "simulated GPU to follow threads.";
    }
    if (!step.launch || step.launch->checkedAccesses == 0) {
        return "No access was checked or recorded in this launch.";
    }
    const Launch& launch = *step.launch;
    if (launch.recordedThreads == 0) {
        return text(fmt::format("{} checked. {}", accessCount(launch.checkedAccesses),
                                launch.accesses.empty() ? "None was recorded."
                                                        : "Only those in findings were recorded."));
    }
    const std::size_t all = threadCount(launch);
    const std::string threads =
        launch.recordedThreads >= all
            ? "every thread"
            : fmt::format("the first {} of {}", grouped(launch.recordedThreads),
                          counted(all, "thread"));
    return text(fmt::format("{} checked. Recorded: up to {} to global memory by {}{}.",
                            accessCount(launch.checkedAccesses), grouped(launch.accessesPerThread),
                            threads, step.findings.empty() ? "" : ", and those in findings"));
}

QString threadSummary(const Launch& launch, std::uint64_t thread, std::size_t count) {
    if (thread >= launch.recordedThreads) {
        return count == 0 ? "This thread was checked, but not recorded."
                          : "Of this thread, only the accesses in findings were recorded.";
    }
    if (count == 0) {
        return "This thread does not touch global memory.";
    }
    return text(fmt::format("{} Pick one, or click a cell to see its threads.",
                            count >= launch.accessesPerThread
                                ? "These are its first accesses."
                                : "It makes " + accessCount(count) + " to global memory."));
}

QString accessSummary(const Plan& plan, const Launch& launch, std::size_t access) {
    const Access& picked = launch.accesses.at(access);
    const std::string what = fmt::format(
        "{}, {}.", picked.line == 0 ? "In a library function" : fmt::format("Line {}", picked.line),
        byteSize(picked.bytes));
    const std::optional<WarpAccess> warp = warpAccessOf(plan.trace(), launch, access);
    if (!warp) {
        return text(what + " It was recorded for a finding, without the rest of its warp.");
    }
    return text(fmt::format("{} Its warp ({}) needs {} of {} B; {}.", what,
                            counted(warp->lanes, warp->complete ? "lane" : "recorded lane"),
                            counted(warp->sectors, "sector"), sectorBytes,
                            warp->sectors == warp->leastSectors
                                ? "that is the least possible"
                                : "the least possible is " + grouped(warp->leastSectors)));
}

QString cellSummary(const Plan& plan, const Launch& launch, BytePlace place,
                    const std::vector<std::size_t>& accesses) {
    const QString name = cellName(plan, place.block, static_cast<std::int64_t>(place.offset));
    std::set<std::uint64_t> threads;
    for (const std::size_t access : accesses) {
        threads.insert(launch.accesses[access].thread);
    }
    if (threads.empty()) {
        return "No recorded access touches " + name + ".";
    }
    return name + text(fmt::format(" is touched by {} on record. Pick one to follow it.",
                                   counted(threads.size(), "thread")));
}

} // namespace strideview

// Cooperative launches, whose blocks can wait for each other at a barrier of the whole grid.

#include "core/runtime/simulator/cooperative_launches.h"

#include "core/base/text.h"
#include "core/runtime/executor/kernel_findings.h"
#include "core/runtime/executor/parked_block.h"
#include "core/runtime/include/strideview/runtime_api.h"
#include "core/runtime/replay/replayed_launch.h"
#include "core/runtime/simulator/device_description.h"
#include "core/runtime/simulator/machine.h"

#include <fmt/core.h>

namespace strideview::runtime {
namespace {

Report gridBarrierSkipped(const LaunchShape& shape, std::uint64_t waiting, std::uint64_t ended) {
    const std::uint64_t threads = shape.blockThreads();
    return {.kind = FindingKind::BarrierDivergence,
            .title = "A block ends without reaching the grid's barrier",
            .message = fmt::format("T{} waits here, but the whole block of {} has ended.",
                                   threadText(shape, waiting * threads).substr(1),
                                   threadText(shape, ended * threads)),
            .why = "A grid's barrier opens only when every block has arrived.",
            .onGpu = "The kernel never ends.",
            .fix = "Put the work under the condition, and let all threads call sync().",
            .threads = {waiting * threads, ended * threads}};
}

Report notCooperative(std::string_view thread) {
    return {.kind = FindingKind::LaunchConfig,
            .title = "A grid's barrier needs a cooperative launch",
            .message = fmt::format(
                "{} waits for the whole grid, but the launch is an ordinary one.", thread),
            .why = "Only a cooperative launch promises that all blocks run at the same time.",
            .onGpu = "The kernel fails with cudaErrorLaunchFailure.",
            .fix = "Launch it with cudaLaunchCooperativeKernel, or split it into two kernels."};
}

} // namespace

std::optional<Report> checkCooperativeLaunch(const void* stub, const LaunchShape& shape) {
    int each = 0;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(
        &each, stub, static_cast<int>(shape.blockThreads()), shape.sharedBytes);
    const int multiprocessors = describeDevice().properties.multiProcessorCount;
    const auto most = static_cast<std::size_t>(each) * static_cast<std::size_t>(multiprocessors);
    if (shape.gridBlocks() <= most) {
        return std::nullopt;
    }
    return Report{
        .kind = FindingKind::LaunchConfig,
        .title = "A cooperative launch has more blocks than fit at once",
        .message =
            fmt::format("It has {}, but {} multiprocessors hold at most {} of them.",
                        counted(shape.gridBlocks(), "block"), multiprocessors, grouped(most)),
        .why = "Blocks can wait for each other only if all of them are running.",
        .onGpu = "The call returns cudaErrorCooperativeLaunchTooLarge, and nothing runs.",
        .fix = "Size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor, and let "
               "each thread loop over the data."};
}

void runCooperatively(Executor& executor, Call& launch,
                      const std::function<void(std::uint64_t)>& beforeBlock) {
    const LaunchShape& shape = executor.plan().shape;
    std::vector<std::optional<ParkedBlock>> parked(shape.gridBlocks());
    for (bool starting = true;; starting = false) {
        std::optional<std::uint64_t> waiting;
        std::optional<std::uint64_t> ended;
        for (std::uint64_t block = 0; block < parked.size(); ++block) {
            if (!starting && !parked[block]) {
                executor.races.beginBlock(); // the detector numbers blocks by counting them
                continue;
            }
            beforeBlock(block);
            if (!executor.runBlock(block, starting ? nullptr : &*parked[block])) {
                return;
            }
            parked[block] = executor.takeParkedBlock();
            std::optional<std::uint64_t>& first = parked[block] ? waiting : ended;
            first = first.value_or(block);
        }
        if (!waiting) {
            return;
        }
        if (ended) {
            const Site& barrier = *parked[*waiting]->barrier;
            Report report = gridBarrierSkipped(shape, *waiting, *ended);
            report.place = launch.session().sources.placeOf(barrier.file, barrier.line);
            launch.report(std::move(report));
        }
        // The barrier orders all accesses, just as the end of a launch does.
        executor.noteDependentBlock();
        executor.races.beginLaunch();
    }
}

extern "C" {

bool __sv_is_cooperative() {
    return Executor::current().plan().cooperative;
}

/// The block's next barrier is one of the whole grid.
void __sv_widen_barrier(const Site* site) {
    Executor& executor = Executor::current();
    if (!executor.plan().cooperative) {
        executor.findings().raiseFor(FindingKind::LaunchConfig, *site, notCooperative);
        executor.findings().fail(cudaErrorLaunchFailure);
    }
    if (machine().replayed != nullptr) {
        refuseReplay("a launch with a barrier across the whole grid cannot be replayed; this is a "
                     "gap in Strideview");
    }
    executor.scheduler->widenBarrier();
}
}

} // namespace strideview::runtime

// Notices a program that times a launch with the host's clock, and does not wait for the launch.

#include "core/runtime/host_site.h"
#include "core/runtime/simulator/machine.h"

#include <fmt/core.h>

/// The compiler pass calls this wherever the user's code reads a clock.
extern "C" void __sv_host_clock(const strideview::runtime::Site* site) {
    using namespace strideview::runtime;
    static std::optional<std::uint64_t> launchAtLastReading;
    Machine& state = machine();
    const std::scoped_lock lock(state.session.mutex);
    const bool launchedSince =
        launchAtLastReading && *launchAtLastReading != state.lastLaunch.number;
    launchAtLastReading = state.lastLaunch.number;
    if (launchedSince && !state.streams.over(state.lastLaunch)) {
        noteOnce(fmt::format(
            "the clock is read on {} without a wait for the launch of {} on {}, so "
            "on a GPU the time would leave out the kernel; call "
            "cudaDeviceSynchronize() before it",
            lineText(state.session.sources.placeOf(site->file, site->line)),
            state.session.lastLaunch->kernel, lineText(state.session.lastLaunch->place)));
    }
}

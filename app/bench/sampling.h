#pragma once

#include "app/bench/timing.h"
#include "core/base/progress.h"
#include "core/device/device.h"

#include <optional>

namespace strideview {

/// How often a thing is timed.
struct Sampling {
    /// Without a number: until the samples add up to the budget, from 5 to 31 times, or 3 times if
    /// it is far over the budget by then.
    std::optional<std::size_t> repeats;
    double budgetMilliseconds;

    /// The simulated device's times are worth less patience.
    static Sampling on(const DeviceInfo& device, std::optional<std::size_t> repeats = {});
};

/// Does something once, and returns the milliseconds that count.
using TimedWork = std::function<double()>;

/// A timing for each work. All are warmed up, and then take turns, so that a drift in the
/// machine's speed favours none.
std::vector<Timing> timeInTurns(const std::vector<TimedWork>& works, const Sampling& sampling,
                                const Progress& progress = {});

/// By the host's clock, from an idle device until it is idle again: a copy from pageable memory may
/// return before its last bytes have arrived.
double wallMillisecondsOf(Device& device, const std::function<void()>& work);

} // namespace strideview

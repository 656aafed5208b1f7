#include "app/bench/sampling.h"

#include <algorithm>
#include <chrono>

namespace strideview {
namespace {

/// Quicker work is done once more before each sample, since the others' turns have cooled its
/// caches.
constexpr double quickMilliseconds = 2;

struct Series {
    std::vector<double> samples;
    double spent = 0;
    double last = 0;

    /// 1 once there are samples enough.
    [[nodiscard]] double completion(const Sampling& sampling) const {
        const auto count = static_cast<double>(samples.size());
        if (sampling.repeats) {
            return count / static_cast<double>(*sampling.repeats);
        }
        const double budgets = spent / sampling.budgetMilliseconds;
        return std::min(1.0, std::max({count / 31, std::min(count / 5, budgets),
                                       std::min(count / 3, budgets / 2)}));
    }
};

} // namespace

Sampling Sampling::on(const DeviceInfo& device, std::optional<std::size_t> repeats) {
    return {repeats, device.simulated ? 80.0 : 400.0};
}

std::vector<Timing> timeInTurns(const std::vector<TimedWork>& works, const Sampling& sampling,
                                const Progress& progress) {
    std::vector<Series> all(works.size());
    for (std::size_t index = 0; index < works.size(); ++index) {
        progress.report(0);
        all[index].last = works[index]();
    }
    double done = 0;
    for (bool more = true; more;) {
        more = false;
        for (std::size_t index = 0; index < works.size(); ++index) {
            Series& series = all[index];
            const double before = series.completion(sampling);
            if (before >= 1) {
                continue;
            }
            progress.report(done, works.size());
            if (series.last < quickMilliseconds) {
                works[index]();
            }
            series.last = works[index]();
            series.samples.push_back(series.last);
            series.spent += series.last;
            done += series.completion(sampling) - before;
            more = true;
        }
    }
    std::vector<Timing> timings;
    timings.reserve(all.size());
    for (Series& series : all) {
        timings.push_back(Timing::of(std::move(series.samples)));
    }
    return timings;
}

double wallMillisecondsOf(Device& device, const std::function<void()>& work) {
    using Clock = std::chrono::steady_clock;
    check(device, device.synchronize(), "cudaDeviceSynchronize");
    const Clock::time_point start = Clock::now();
    work();
    check(device, device.synchronize(), "cudaDeviceSynchronize");
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

} // namespace strideview

#include "core/replay/block_replay.h"

#include <algorithm>
#include <bit>

namespace strideview {

std::span<const BlockEvent> BlockReplay::eventsOf(std::size_t step) const {
    const std::size_t end = step + 1 < steps.size() ? steps[step + 1].firstEvent : events.size();
    return std::span(events).first(end).subspan(steps.at(step).firstEvent);
}

std::size_t BlockReplay::stepOfEvent(std::size_t event) const {
    const auto after = std::ranges::upper_bound(steps, event, {}, &BlockStep::firstEvent);
    return static_cast<std::size_t>(after - steps.begin()) - 1;
}

bool BlockReplay::isActive(std::size_t step, std::uint32_t thread) const {
    return thread < threads &&
           (activeLanes[steps.at(step).firstMask + thread / 32] >> thread % 32 & 1) != 0;
}

std::uint32_t BlockReplay::activeThreads(std::size_t step) const {
    std::uint32_t count = 0;
    for (std::uint32_t warp = 0; warp * 32 < threads; ++warp) {
        count +=
            static_cast<std::uint32_t>(std::popcount(activeLanes[steps.at(step).firstMask + warp]));
    }
    return count;
}

SourcePlace BlockReplay::placeOf(std::size_t step) const {
    return symbols.place(steps.at(step).file, steps[step].line);
}

std::vector<std::size_t> BlockReplay::barrierSteps() const {
    std::vector<std::size_t> barriers;
    for (std::size_t step = 0; step < steps.size(); ++step) {
        if (steps[step].barrier != 0) {
            barriers.push_back(step);
        }
    }
    return barriers;
}

} // namespace strideview

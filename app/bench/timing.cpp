#include "app/bench/timing.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace strideview {

Timing Timing::of(std::vector<double> milliseconds) {
    std::ranges::sort(milliseconds);
    const auto quantile = [&](double share) {
        const double place = share * static_cast<double>(milliseconds.size() - 1);
        const double below = std::floor(place);
        return std::lerp(milliseconds.at(static_cast<std::size_t>(below)),
                         milliseconds.at(static_cast<std::size_t>(std::ceil(place))),
                         place - below);
    };
    return {quantile(0.5), quantile(0.25), quantile(0.75),
            quantile(0),   quantile(1),    milliseconds.size()};
}

bool areTied(const Timing& a, const Timing& b) {
    const bool overlap = a.lowerQuartile <= b.upperQuartile && b.lowerQuartile <= a.upperQuartile;
    return overlap || std::abs(a.median - b.median) <= tieMargin * std::min(a.median, b.median);
}

std::string threeDigits(double number) {
    // From 9.995 on, a number rounds to 10.0.
    const int exponent = number > 0 ? static_cast<int>(std::floor(std::log10(number / 0.9995))) : 2;
    return fmt::format("{:.{}f}", number, std::max(0, 2 - exponent));
}

} // namespace strideview

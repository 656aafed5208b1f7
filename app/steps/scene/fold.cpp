#include "app/steps/scene/fold.h"

#include <algorithm>

namespace strideview {

std::vector<FoldEntry> fold(std::size_t count, std::size_t budget, std::size_t focus) {
    std::vector<FoldEntry> entries;
    std::size_t next = 0;
    const auto show = [&](std::size_t first, std::size_t items) {
        if (first > next) {
            entries.push_back({next, first - next, true});
        }
        for (next = first; next < first + items; ++next) {
            entries.push_back({next});
        }
    };
    if (count <= budget) {
        show(0, count);
        return entries;
    }
    const std::size_t edge = budget >= 9 ? 2 : 1;
    const std::size_t longRun = budget - edge - 1;
    if (focus < longRun) {
        show(0, longRun);
        show(count - edge, edge);
    } else if (focus >= count - longRun) {
        show(0, edge);
        show(count - longRun, longRun);
    } else {
        const std::size_t window = budget - 2 * edge - 2;
        show(0, edge);
        show(std::clamp(focus - window / 2, edge + 1, count - edge - 1 - window), window);
        show(count - edge, edge);
    }
    return entries;
}

} // namespace strideview

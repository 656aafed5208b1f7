#include "app/steps/scene/fold.h"

#include <algorithm>
#include <set>

namespace strideview {
namespace {

/// A gap of a single item is shown, since its fold would take the same room.
std::vector<FoldEntry> entriesShowing(const std::set<std::size_t>& shown, std::size_t count) {
    std::vector<FoldEntry> entries;
    std::size_t next = 0;
    const auto skipTo = [&](std::size_t item) {
        if (item > next) {
            entries.push_back({next, item - next, item - next > 1});
        }
    };
    for (const std::size_t item : shown) {
        skipTo(item);
        entries.push_back({item});
        next = item + 1;
    }
    skipTo(count);
    return entries;
}

} // namespace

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

std::vector<FoldEntry> fold(std::size_t count, std::size_t budget, std::size_t focus,
                            const std::vector<std::size_t>& wanted) {
    std::vector<FoldEntry> entries = fold(count, budget, focus);
    if (std::ranges::all_of(wanted, [&](std::size_t item) {
            return item >= count || std::ranges::count(entries, FoldEntry{item}) > 0;
        })) {
        return entries;
    }
    std::set<std::size_t> shown;
    const auto showIfRoom = [&](std::size_t item) {
        if (item >= count || !shown.insert(item).second) {
            return;
        }
        if (std::vector<FoldEntry> more = entriesShowing(shown, count); more.size() <= budget) {
            entries = std::move(more);
        } else {
            shown.erase(item);
        }
    };
    focus = std::min(focus, count - 1);
    showIfRoom(focus);
    std::ranges::for_each(wanted, showIfRoom);
    showIfRoom(0);
    showIfRoom(count - 1);
    // What is left goes to the neighbours of the focus. Each of them takes at most one more entry.
    for (std::size_t distance = 1; entries.size() < budget; ++distance) {
        showIfRoom(focus + distance);
        showIfRoom(distance <= focus ? focus - distance : count);
    }
    return entries;
}

std::size_t budgetToShow(const std::vector<std::size_t>& wanted) {
    const std::set<std::size_t> items(wanted.begin(), wanted.end());
    const auto runs =
        std::ranges::count_if(items, [&](std::size_t item) { return !items.contains(item + 1); });
    return items.size() + static_cast<std::size_t>(runs) + 3;
}

} // namespace strideview

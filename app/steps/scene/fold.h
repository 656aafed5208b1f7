#pragma once

#include <cstddef>
#include <vector>

namespace strideview {

/// One row, column or slice that is on show or, if `folded`, a run of them that is hidden.
struct FoldEntry {
    std::size_t first = 0;
    std::size_t count = 1;
    bool folded = false;

    bool operator==(const FoldEntry&) const = default;
};

inline constexpr std::size_t smallestFoldBudget = 5;

/// Shows `count` items in exactly min(count, budget) entries, whatever the focus, so that a
/// picture keeps its size: the first items, those around `focus`, and the last.
std::vector<FoldEntry> fold(std::size_t count, std::size_t budget, std::size_t focus);

/// Does the same, but also shows as many of `wanted` as the budget allows, the earlier ones first.
/// For their sake it may hide the first and the last item.
std::vector<FoldEntry> fold(std::size_t count, std::size_t budget, std::size_t focus,
                            const std::vector<std::size_t>& wanted);

/// Returns a budget that is enough to show all of `wanted`, the first item and the last. It stays
/// the same if all of `wanted` move along together.
std::size_t budgetToShow(const std::vector<std::size_t>& wanted);

} // namespace strideview

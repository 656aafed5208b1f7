#pragma once

#include "core/trace/trace.h"

#include <QStringList>

namespace strideview {

/// One access of the source.
struct CostsRow {
    /// "12", or "tile.h:12" in a header.
    QString line;
    /// "load A"
    QString access;
    /// What a request takes on average: "4 sectors", "1.5 passes".
    QString takes;
    QString least;
    /// The least as a share of what is taken, from 0 to 1.
    double neededShare = 1;
    /// The share of lanes that are active: "50%".
    QString activeLanes;
};

/// The costs of one launch in words.
struct CostsTable {
    /// In the order of LaunchCosts::accesses.
    std::vector<CostsRow> rows;
    /// What the launch takes in all, a sentence for each kind of memory.
    QStringList totals;
    /// If there are no rows, it says why.
    QString verdict;
    /// True if no request takes more than the least.
    bool ideal = false;
    /// Says so if only a part of the launch was counted.
    QString reservation;
};

CostsTable costsTableOf(const Trace& trace, const Launch& launch);

/// "4 sectors", "1 pass"
QString transactionsText(std::uint64_t count, MemorySpace space);

/// Returns the step of the launch that is nearest to `step`, the earlier of two that are equally
/// near.
std::optional<std::size_t> nearestLaunch(const Trace& trace, std::size_t step);

/// Returns the index of the access that takes the most beyond its least, or nothing if there are
/// none.
std::optional<std::size_t> worstAccess(const Launch& launch);

} // namespace strideview

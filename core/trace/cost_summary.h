#pragma once

#include "core/trace/launch.h"

#include <span>

namespace strideview {

/// The counts of some accesses by their kind. The first four pairs of requests and transactions are
/// those of Nsight Compute.
struct CostTotals {
    RequestCounts globalLoads{};
    RequestCounts globalStores{};
    RequestCounts sharedLoads{};
    RequestCounts sharedStores{};
    RequestCounts globalAtomics{};
    RequestCounts sharedAtomics{};

    void add(const AccessCosts& access);
    /// All kinds of access to one space together.
    [[nodiscard]] RequestCounts in(MemorySpace space) const;
    [[nodiscard]] RequestCounts all() const;
};

struct LineCosts {
    SourcePlace place;
    CostTotals totals{};
};

CostTotals totalsOf(const LaunchCosts& costs);
/// In the order of the source.
std::vector<LineCosts> costsByLine(const LaunchCosts& costs);

/// From 0 to 1. There must be at least one request.
double activeShare(const RequestCounts& counts);
/// "load dA", "store As", "atomic bins"
std::string accessText(const AccessCosts& access);
/// What each request takes on average: "4 sectors", "1 pass", "3.6 sectors".
std::string takesText(const AccessCosts& access);
/// The average of the least, as a number alone: "4".
std::string leastText(const RequestCounts& counts);
/// "100%", "38%"
std::string activeText(const RequestCounts& counts);

/// Whether no request takes more than its least.
bool isIdeal(const LaunchCosts& costs);
/// "Every warp is coalesced, and no bank is in conflict.", or else the worst access of each space.
std::string verdictOn(const LaunchCosts& costs);
/// A sentence if only some blocks were counted, or some requests could not be paired. Else nothing.
std::string reservationOn(const Launch& launch);

inline constexpr std::string_view costsDisclaimer =
    "These are counts for the source as written, not times: nvcc may merge or drop accesses.";

} // namespace strideview

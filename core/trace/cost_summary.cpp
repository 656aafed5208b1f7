#include "core/trace/cost_summary.h"

#include "core/base/text.h"

#include <cmath>
#include <fmt/format.h>

namespace strideview {
namespace {

RequestCounts sumOf(std::initializer_list<RequestCounts> parts) {
    RequestCounts sum;
    for (const RequestCounts& part : parts) {
        sum = {sum.requests + part.requests, sum.transactions + part.transactions,
               sum.leastTransactions + part.leastTransactions, sum.activeLanes + part.activeLanes};
    }
    return sum;
}

/// "4", "3.6". A ratio that is not whole never reads as if it were.
std::string ratioText(std::uint64_t total, std::uint64_t count) {
    if (count == 0 || total % count == 0) {
        return grouped(count != 0 ? total / count : 0);
    }
    const double ratio = static_cast<double>(total) / static_cast<double>(count);
    return fmt::format("{:.{}f}", ratio, std::abs(ratio - std::round(ratio)) < 0.05 ? 2 : 1);
}

std::uint64_t excessOf(const RequestCounts& counts) {
    return counts.transactions - std::min(counts.transactions, counts.leastTransactions);
}

/// The access that wastes the most transactions in a space, or null if none wastes any.
const AccessCosts* worstAccess(const LaunchCosts& costs, MemorySpace space) {
    const AccessCosts* worst = nullptr;
    for (const AccessCosts& access : costs.accesses) {
        if (access.space == space &&
            excessOf(access.counts) > (worst != nullptr ? excessOf(worst->counts) : 0)) {
            worst = &access;
        }
    }
    return worst;
}

const char* kindText(AccessKind kind) {
    return kind == AccessKind::Load ? "load" : kind == AccessKind::Store ? "store" : "atomic";
}

/// "the store on line 9"
std::string placedText(const AccessCosts& access) {
    return fmt::format("the {} {}", kindText(access.kind),
                       access.place.line != 0 ? fmt::format("on line {}", access.place.line)
                                              : "in a library");
}

} // namespace

void CostTotals::add(const AccessCosts& access) {
    const bool global = access.space == MemorySpace::Global;
    RequestCounts& counts = access.kind == AccessKind::Load ? (global ? globalLoads : sharedLoads)
                            : access.kind == AccessKind::Store
                                ? (global ? globalStores : sharedStores)
                                : (global ? globalAtomics : sharedAtomics);
    counts = sumOf({counts, access.counts});
}

RequestCounts CostTotals::in(MemorySpace space) const {
    return space == MemorySpace::Global ? sumOf({globalLoads, globalStores, globalAtomics})
                                        : sumOf({sharedLoads, sharedStores, sharedAtomics});
}

RequestCounts CostTotals::all() const {
    return sumOf({in(MemorySpace::Global), in(MemorySpace::Shared)});
}

CostTotals totalsOf(const LaunchCosts& costs) {
    CostTotals totals;
    for (const AccessCosts& access : costs.accesses) {
        totals.add(access);
    }
    return totals;
}

std::vector<LineCosts> costsByLine(const LaunchCosts& costs) {
    std::vector<LineCosts> lines;
    for (const AccessCosts& access : costs.accesses) {
        if (lines.empty() || lines.back().place != access.place) {
            lines.push_back({access.place});
        }
        lines.back().totals.add(access);
    }
    return lines;
}

double activeShare(const RequestCounts& counts) {
    return static_cast<double>(counts.activeLanes) / (32 * static_cast<double>(counts.requests));
}

std::string accessText(const AccessCosts& access) {
    // The example may be one row of a jagged array, but the counts are of all of them.
    const std::size_t subscript = access.array.find('[');
    return fmt::format("{}{}{}{}", kindText(access.kind), access.array.empty() ? "" : " ",
                       access.array.substr(0, subscript),
                       subscript != std::string::npos ? "[…]" : "");
}

std::string takesText(const AccessCosts& access) {
    const bool one = access.counts.transactions == access.counts.requests;
    return ratioText(access.counts.transactions, access.counts.requests) +
           (access.space == MemorySpace::Global ? (one ? " sector" : " sectors")
                                                : (one ? " pass" : " passes"));
}

std::string leastText(const RequestCounts& counts) {
    return ratioText(counts.leastTransactions, counts.requests);
}

std::string activeText(const RequestCounts& counts) {
    const double percent = 100 * activeShare(counts);
    return fmt::format("{:.0f}%", percent < 100 ? std::min(percent, 99.0) : percent);
}

bool isIdeal(const LaunchCosts& costs) {
    return excessOf(totalsOf(costs).all()) == 0;
}

std::string verdictOn(const LaunchCosts& costs) {
    const CostTotals totals = totalsOf(costs);
    const bool usesGlobal = totals.in(MemorySpace::Global).requests != 0;
    const bool usesShared = totals.in(MemorySpace::Shared).requests != 0;
    std::vector<std::string> clauses;
    if (const AccessCosts* access = worstAccess(costs, MemorySpace::Global)) {
        clauses.push_back(fmt::format(
            "{} takes {} times the sectors that its data would fill", placedText(*access),
            ratioText(access->counts.transactions, access->counts.leastTransactions)));
    } else if (usesGlobal) {
        clauses.emplace_back("every warp is coalesced");
    }
    if (const AccessCosts* access = worstAccess(costs, MemorySpace::Shared)) {
        clauses.push_back(
            fmt::format("bank conflicts make {} take {} times the passes", placedText(*access),
                        ratioText(access->counts.transactions, access->counts.leastTransactions)));
    } else if (usesShared) {
        clauses.emplace_back("no bank is in conflict");
    }
    std::string text = clauses.empty() ? "the launch touches neither global nor shared memory."
                                       : fmt::format("{}.", fmt::join(clauses, ", and "));
    text[0] = static_cast<char>(std::toupper(text[0]));
    return text;
}

std::string reservationOn(const Launch& launch) {
    std::string text;
    if (launch.costs && launch.costs->blocks < launch.gridBlocks()) {
        text =
            fmt::format("Only the first {} of {} blocks {} counted.", grouped(launch.costs->blocks),
                        grouped(launch.gridBlocks()), launch.costs->blocks == 1 ? "was" : "were");
    }
    if (launch.costs && launch.costs->overcounted) {
        text += text.empty() ? "" : " ";
        text += "A thread makes over half a million accesses between two barriers, so some "
                "requests were "
                "counted lane by lane, and the counts are too high.";
    }
    return text;
}

} // namespace strideview

#include "app/steps/costs/costs_table.h"

#include "core/base/text.h"
#include "core/trace/cost_summary.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview {
namespace {

CostsRow costsRowOf(const Trace& trace, const AccessCosts& access) {
    const std::vector<SourceFile>& sources = trace.header().sources;
    const bool inHeader = !sources.empty() && access.place.file != sources.front().name;
    const QString file = QString::fromStdString(access.place.file).section(u'/', -1);
    const RequestCounts& counts = access.counts;
    return {.line = (inHeader ? file + u':' : QString()) + QString::number(access.place.line),
            .access = QString::fromStdString(accessText(access)),
            .takes = QString::fromStdString(takesText(access)),
            .least = QString::fromStdString(leastText(counts)),
            .neededShare = counts.transactions > counts.leastTransactions
                               ? static_cast<double>(counts.leastTransactions) /
                                     static_cast<double>(counts.transactions)
                               : 1,
            .activeLanes = counts.requests > 0 ? QString::fromStdString(activeText(counts)) : ""};
}

QStringList costsTotalsOf(const LaunchCosts& costs) {
    const CostTotals totals = totalsOf(costs);
    QStringList lines;
    for (const MemorySpace space : {MemorySpace::Global, MemorySpace::Shared}) {
        if (const RequestCounts counts = totals.in(space); counts.requests > 0) {
            lines << QString::fromStdString(
                fmt::format("{}: {}, {} (least {}), {} of lanes.",
                            space == MemorySpace::Global ? "Global" : "Shared",
                            counted(counts.requests, "request"),
                            transactionsText(counts.transactions, space).toStdString(),
                            grouped(counts.leastTransactions), activeText(counts)));
        }
    }
    return lines;
}

QString whyNoCosts(const Trace& trace, const Launch& launch) {
    if (!trace.header().simulated) {
        return "A real GPU shows no single accesses, so nothing was counted. Run the program on "
               "the "
               "simulated GPU to see its costs.";
    }
    return launch.checkedAccesses == 0 && !launch.boundsOnly
               ? "No access of this launch was counted."
               : "The costs of this launch were not counted. Only the first 1,000 launches of a "
                 "run have them, and only in a trace that was recorded with costs.";
}

} // namespace

CostsTable costsTableOf(const Trace& trace, const Launch& launch) {
    CostsTable table;
    if (!launch.costs || launch.costs->blocks == 0) {
        table.verdict = whyNoCosts(trace, launch);
        return table;
    }
    for (const AccessCosts& access : launch.costs->accesses) {
        table.rows.push_back(costsRowOf(trace, access));
    }
    table.totals = costsTotalsOf(*launch.costs);
    table.verdict = QString::fromStdString(verdictOn(*launch.costs));
    table.ideal = isIdeal(*launch.costs);
    table.reservation = QString::fromStdString(reservationOn(launch));
    return table;
}

QString transactionsText(std::uint64_t count, MemorySpace space) {
    return QString::fromStdString(space == MemorySpace::Global ? counted(count, "sector")
                                  : count == 1                 ? "1 pass"
                                                               : grouped(count) + " passes");
}

std::optional<std::size_t> nearestLaunch(const Trace& trace, std::size_t step) {
    const std::vector<std::size_t>& launches = trace.launchSteps();
    const auto later = std::ranges::lower_bound(launches, step);
    if (later == launches.begin()) {
        return launches.empty() ? std::nullopt : std::optional(*later);
    }
    const std::size_t earlier = *std::prev(later);
    return later != launches.end() && *later - step < step - earlier ? *later : earlier;
}

std::optional<std::size_t> worstAccess(const Launch& launch) {
    if (!launch.costs || launch.costs->blocks == 0 || launch.costs->accesses.empty()) {
        return std::nullopt;
    }
    const std::vector<AccessCosts>& accesses = launch.costs->accesses;
    const auto worst = std::ranges::max_element(accesses, {}, [](const AccessCosts& access) {
        return access.counts.transactions -
               std::min(access.counts.transactions, access.counts.leastTransactions);
    });
    return static_cast<std::size_t>(worst - accesses.begin());
}

} // namespace strideview

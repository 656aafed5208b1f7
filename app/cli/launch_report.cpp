#include "app/cli/launch_report.h"

#include "app/bench/text_table.h"
#include "app/cli/program_command.h"
#include "core/base/text.h"
#include "core/trace/cost_summary.h"
#include "core/trace/launch_remarks.h"

#include <fmt/core.h>

namespace strideview {
namespace {

Json countersJson(const CostTotals& totals) {
    return {{"global_load_requests", totals.globalLoads.requests},
            {"global_load_sectors", totals.globalLoads.transactions},
            {"global_store_requests", totals.globalStores.requests},
            {"global_store_sectors", totals.globalStores.transactions},
            {"shared_load_requests", totals.sharedLoads.requests},
            {"shared_load_wavefronts", totals.sharedLoads.transactions},
            {"shared_store_requests", totals.sharedStores.requests},
            {"shared_store_wavefronts", totals.sharedStores.transactions}};
}

Json accessJson(const AccessCosts& access) {
    constexpr std::array kinds{"load", "store", "atomic"};
    return {{"kind", kinds.at(static_cast<std::size_t>(access.kind))},
            {"space", access.space == MemorySpace::Global ? "global" : "shared"},
            {"array", access.array},
            {"column", access.column},
            {"bytes", access.bytes},
            {"requests", access.counts.requests},
            {"transactions", access.counts.transactions},
            {"least_transactions", access.counts.leastTransactions},
            {"active_lanes", access.counts.activeLanes}};
}

Json linesJson(const LaunchCosts& costs) {
    Json lines = Json::array();
    auto access = costs.accesses.begin();
    for (const LineCosts& line : costsByLine(costs)) {
        Json json{{"file", line.place.file}, {"line", line.place.line}};
        json.update(countersJson(line.totals));
        json["active_share"] = activeShare(line.totals.all());
        for (; access != costs.accesses.end() && access->place == line.place; ++access) {
            json["accesses"].push_back(accessJson(*access));
        }
        lines.push_back(std::move(json));
    }
    return lines;
}

Json arraysJson(const Trace& trace, const std::vector<Coverage>& coverages) {
    Json arrays = Json::array();
    for (const Coverage& coverage : coverages) {
        const Block& block = trace.block(coverage.block);
        arrays.push_back({{"name", block.name},
                          {"shape", block.shape.axes()},
                          {"elements", block.shape.elements()},
                          {"read", coverage.elementsRead},
                          {"written", coverage.elementsWritten}});
    }
    return arrays;
}

std::vector<std::string> costsRow(std::string line, std::string access, const RequestCounts& counts,
                                  std::string takes) {
    return {fmt::format("{:<5} {}", line, access),
            grouped(counts.requests),
            std::move(takes),
            leastText(counts),
            grouped(counts.transactions),
            activeText(counts)};
}

std::string costsTable(const Launch& launch, const std::string& mainFile) {
    TextTable table{{"line  access", "requests", "each takes", "least", "in all", "active lanes"}};
    for (const AccessCosts& access : launch.costs->accesses) {
        const std::string line = access.place.line == 0 ? "library"
                                 : access.place.file == mainFile
                                     ? std::to_string(access.place.line)
                                     : fmt::format("{}:{}", access.place.file, access.place.line);
        table.push_back(costsRow(line, accessText(access), access.counts, takesText(access)));
    }
    for (const MemorySpace space : {MemorySpace::Global, MemorySpace::Shared}) {
        if (const RequestCounts counts = totalsOf(*launch.costs).in(space); counts.requests != 0) {
            table.push_back(costsRow("all", space == MemorySpace::Global ? "global" : "shared",
                                     counts,
                                     takesText({.place = {}, .space = space, .counts = counts})));
        }
    }
    const std::string reservation = reservationOn(launch);
    return fmt::format("{}  {}{}{}\n", table.size() > 1 ? alignedText(table) : "",
                       verdictOn(*launch.costs), reservation.empty() ? "" : " ", reservation);
}

} // namespace

Json launchesJson(const ProgramResult& result, bool withCosts) {
    Json launches = Json::array();
    for (const LaunchSummary& summary : result.launches) {
        const Launch launch = result.trace->step(summary.step).launch.value_or(Launch());
        Json json{
            {"step", summary.step + 1},
            {"kernel", summary.kernel},
            {"line", summary.line},
            {"grid", summary.grid},
            {"block", summary.block},
            {"checks", summary.checks == LaunchChecks::None
                           ? Json()
                           : Json(summary.checks == LaunchChecks::All ? "all" : "bounds")},
            {"arrays", launch.coverage ? arraysJson(*result.trace, *launch.coverage) : Json()},
            {"remarks", remarksOn(*result.trace, launch)}};
        if (withCosts) {
            json["costs"] = launch.costs ? countersJson(totalsOf(*launch.costs)) : Json();
            json["lines"] = launch.costs ? linesJson(*launch.costs) : Json();
            json["costs_note"] =
                reservationOn(launch).empty() ? Json() : Json(reservationOn(launch));
        }
        launches.push_back(std::move(json));
    }
    return launches;
}

std::string costsText(const Options& options, const ProgramResult& result) {
    struct Section {
        std::string heading;
        std::size_t step;
        std::string table;
        std::size_t launches;
    };
    std::vector<Section> sections;
    for (const LaunchSummary& summary : result.launches) {
        const Step step = result.trace->step(summary.step);
        if (!step.launch || !step.launch->costs) {
            continue;
        }
        const std::string heading = fmt::format(
            "{}: {}", placeText(options, step.place.value_or(SourcePlace())), step.function);
        const std::string table = costsTable(*step.launch, result.trace->header().title);
        const auto same = std::ranges::find_if(sections, [&](const Section& known) {
            return known.heading == heading && known.table == table;
        });
        same != sections.end() ? void(++same->launches)
                               : sections.push_back({heading, summary.step, table, 1});
    }
    std::string text;
    for (const Section& section : sections) {
        text += fmt::format("\n{}, step {}{}\n{}", section.heading, grouped(section.step + 1),
                            section.launches > 1 ? fmt::format(", and {} more with the same counts",
                                                               grouped(section.launches - 1))
                                                 : "",
                            section.table);
    }
    return sections.empty() ? "" : fmt::format("{}\n{}\n", text, costsDisclaimer);
}

std::string remarksText(const Options& options, const ProgramResult& result) {
    constexpr std::size_t mostLaunches = 20;
    constexpr std::size_t mostRemarks = 8;
    std::vector<std::string> lines;
    std::string text;
    for (const LaunchSummary& summary :
         std::span(result.launches).first(std::min(result.launches.size(), mostLaunches))) {
        const Step step = result.trace->step(summary.step);
        if (step.function.starts_with("thrust::")) {
            continue; // the program has named its ranges, and a reduction writes to no array
        }
        for (const std::string& remark : remarksOn(*result.trace, step.launch.value_or(Launch()))) {
            const std::string line = fmt::format(
                "{}: remark: {} {}\n", placeText(options, step.place.value_or(SourcePlace())),
                summary.kernel, remark);
            if (lines.size() < mostRemarks && std::ranges::count(lines, line) == 0) {
                text += lines.emplace_back(line);
            }
        }
    }
    return text;
}

} // namespace strideview

#include "app/bench/bench_text.h"

#include "app/bench/ranking.h"
#include "app/bench/text_table.h"
#include "core/base/text.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace strideview {
namespace {

/// Leaves out the phases for which no candidate has a time.
TextTable timesOf(const SizeResult& size, std::vector<Phase> phases) {
    std::erase_if(phases, [&](Phase phase) { return rankingOf(size, phase).empty(); });
    TextTable table;
    const auto addRow = [&](std::string_view name, const auto& cell) {
        table.push_back({std::string(name)});
        for (const Phase phase : phases) {
            table.back().emplace_back(cell(phase));
        }
    };
    addRow("ms", [](Phase phase) { return titleOf(phase); });
    for (const CandidateResult& result : size.candidates) {
        if (result.skipped.empty()) {
            addRow(nameOf(result.candidate),
                   [&](Phase phase) { return cellOf(result.time(phase)); });
        }
    }
    addRow("(ceiling)", [&](Phase phase) { return cellOf(size.ceilings.of(phase)); });
    return table;
}

TextTable costsOf(const SizeResult& size) {
    TextTable table{{"", "CUDA calls", "Data", "Padding", "Slack", "Tables", "Pitch"}};
    for (const CandidateResult& result : size.candidates) {
        const Footprint& bytes = result.bytes;
        if (result.skipped.empty()) {
            table.push_back({std::string(nameOf(result.candidate)), grouped(result.calls.total()),
                             byteSize(bytes.data),
                             bytes.hiddenPadding ? "unknown" : byteSize(bytes.padding),
                             byteSize(bytes.slack), byteSize(bytes.tables),
                             bytes.pitch != 0 ? grouped(bytes.pitch) + " B" : ""});
        }
    }
    return table;
}

/// A line for each reason.
std::string skippedOf(const SizeResult& size) {
    std::map<std::string_view, std::string> namesByReason;
    for (const CandidateResult& result : size.candidates) {
        if (!result.skipped.empty()) {
            std::string& names = namesByReason[result.skipped];
            names += fmt::format("{}{}", names.empty() ? "" : ", ", nameOf(result.candidate));
        }
    }
    std::string text;
    for (const auto& [reason, names] : namesByReason) {
        text += fmt::format("  Skipped {}: {}.\n", names, reason);
    }
    return text;
}

std::string sectionOf(const SizeResult& size, const DeviceInfo& device) {
    using enum Phase;
    std::string text = "\n" + headingOf(size) + "\n\n";
    if (std::ranges::any_of(size.candidates, &std::string::empty, &CandidateResult::skipped)) {
        for (const TextTable& table :
             {timesOf(size, {Allocation, PlainKernel, TunedKernel, Total}),
              timesOf(size, {UploadPageable, UploadPinned, DownloadPageable, DownloadPinned}),
              costsOf(size)}) {
            text += alignedText(table) + "\n";
        }
    }
    for (const std::string& verdict : verdictsOn(size, device)) {
        text += "  " + verdict + "\n";
    }
    return text + skippedOf(size);
}

} // namespace

std::string headingOf(const SizeResult& size) {
    return fmt::format("{}{} on {}{}{}", nameOf(size.kernel),
                       size.angle ? fmt::format(" by {}°", *size.angle) : "", size.name,
                       size.name.empty() ? "" : ", ", size.description);
}

std::string tablesOf(const BenchReport& report) {
    std::string text = fmt::format(
        "{}. Times are medians, ± half the range between the quartiles.\n", report.device.name);
    if (const std::string caveat = caveatOf(report.device); !caveat.empty()) {
        text += caveat + "\n";
    }
    for (const SizeResult& size : report.sizes) {
        text += sectionOf(size, report.device);
    }
    return text;
}

} // namespace strideview

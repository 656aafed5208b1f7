#include "app/cli/finding_report.h"

#include "app/cli/program_command.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace strideview {
namespace {

const char* wordFor(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

} // namespace

const char* nameOf(Outcome outcome) {
    constexpr std::array outcomes{"finished", "crashed", "stopped", "not-compiled"};
    return outcomes.at(static_cast<std::size_t>(outcome));
}

Json findingJson(const Finding& finding, std::optional<std::size_t> step) {
    Json related = Json::array();
    for (const std::uint32_t line : finding.relatedLines) {
        related.push_back({{"file", finding.place.file}, {"line", line}});
    }
    for (const SourcePlace& place : finding.relatedElsewhere) {
        related.push_back({{"file", place.file}, {"line", place.line}});
    }
    return {{"kind", finding.kind},
            {"severity", wordFor(finding.severity)},
            {"file", finding.place.file},
            {"line", finding.place.line},
            {"step", step ? Json(*step + 1) : Json()},
            {"count", finding.count},
            {"title", finding.title},
            {"message", finding.message},
            {"why", finding.why},
            {"on_gpu", finding.onGpu},
            {"fix", finding.fix},
            {"related_lines", finding.relatedLines},
            {"related", related}};
}

Json findingsJson(const ProgramResult& result) {
    Json all = Json::array();
    if (result.trace) {
        for (const auto& [step, finding] : result.trace->findings()) {
            all.push_back(findingJson(finding, step));
        }
    }
    return all;
}

Json diagnosticsJson(const ProgramResult& result) {
    Json all = Json::array();
    for (const Diagnostic& diagnostic : result.diagnostics) {
        all.push_back({{"file", diagnostic.place.file},
                       {"line", diagnostic.place.line},
                       {"column", diagnostic.column},
                       {"message", diagnostic.message},
                       {"unsupported", diagnostic.unsupported},
                       {"add", diagnostic.addition.empty() ? Json() : Json(diagnostic.addition)}});
    }
    return all;
}

std::string findingText(const Options& options, const Finding& finding) {
    std::string text =
        fmt::format("{}: {}: {}{} [{}]\n    why:      {}\n    on a GPU: {}\n    fix:      {}\n",
                    placeText(options, finding.place), wordFor(finding.severity), finding.message,
                    finding.count > 1 ? fmt::format(" ({} times)", grouped(finding.count)) : "",
                    finding.kind, finding.why, finding.onGpu, finding.fix);
    if (!finding.relatedLines.empty()) {
        text += fmt::format("    see also: line {}\n", fmt::join(finding.relatedLines, ", "));
    }
    for (const SourcePlace& place : finding.relatedElsewhere) {
        text += fmt::format("    see also: {}\n", placeText(options, place));
    }
    return text;
}

} // namespace strideview

#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "app/jobs/trace_jobs.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/program/program.h"

#include <QFileInfo>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace strideview {
namespace {

using Json = nlohmann::ordered_json;

const char* nameOf(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

std::span<const StepFinding> findingsOf(const ProgramResult& result) {
    return result.trace ? result.trace->findings() : std::span<const StepFinding>();
}

Json jsonOf(const ProgramRequest& request, const ProgramResult& result) {
    constexpr std::array outcomes{"finished", "crashed", "stopped", "not-compiled"};
    Json json{{"device", request.onGpu ? "gpu" : "simulated"},
              {"outcome", outcomes.at(static_cast<std::size_t>(result.outcome))},
              {"exit_status", result.exitStatus ? Json(*result.exitStatus) : Json()},
              {"stdout", result.output},
              {"stderr", result.errorOutput},
              {"steps", result.trace ? result.trace->stepCount() : 0},
              {"findings", Json::array()},
              {"diagnostics", Json::array()},
              {"ending", result.ending.empty() ? Json() : Json(result.ending)},
              {"notes", result.notes}};
    for (const auto& [step, finding] : findingsOf(result)) {
        json["findings"].push_back({{"kind", finding.kind},
                                    {"severity", nameOf(finding.severity)},
                                    {"file", finding.place.file},
                                    {"line", finding.place.line},
                                    {"step", step + 1},
                                    {"count", finding.count},
                                    {"title", finding.title},
                                    {"message", finding.message},
                                    {"why", finding.why},
                                    {"on_gpu", finding.onGpu},
                                    {"fix", finding.fix},
                                    {"related_lines", finding.relatedLines}});
    }
    for (const Diagnostic& diagnostic : result.diagnostics) {
        json["diagnostics"].push_back({{"file", diagnostic.place.file},
                                       {"line", diagnostic.place.line},
                                       {"column", diagnostic.column},
                                       {"message", diagnostic.message},
                                       {"unsupported", diagnostic.unsupported}});
    }
    return json;
}

/// With the folder as it was typed, so that an editor finds the file from here.
std::string placeText(const Options& options, const SourcePlace& place) {
    const std::string file = std::filesystem::path(options.input).parent_path() / place.file;
    return place.line != 0 ? fmt::format("{}:{}", file, place.line) : file;
}

void printText(const Options& options, const ProgramResult& result) {
    std::fwrite(result.errorOutput.data(), 1, result.errorOutput.size(), stderr);
    if (!result.errorOutput.empty() && !result.errorOutput.ends_with('\n')) {
        fmt::print(stderr, "\n");
    }
    std::fwrite(result.output.data(), 1, result.output.size(), stdout);
    // Without findings, standard output is the program's to the byte.
    if (!result.output.empty() && !result.output.ends_with('\n')) {
        std::fflush(stdout);
        fmt::print(findingsOf(result).empty() ? stderr : stdout, "\n");
    }
    for (const auto& [step, finding] : findingsOf(result)) {
        fmt::print("{}: {}: {}{} [{}]\n    why:      {}\n    on a GPU: {}\n    fix:      {}\n",
                   placeText(options, finding.place), nameOf(finding.severity), finding.message,
                   finding.count > 1 ? fmt::format(" ({} times)", grouped(finding.count)) : "",
                   finding.kind, finding.why, finding.onGpu, finding.fix);
        if (!finding.relatedLines.empty()) {
            fmt::print("    see also: line {}\n", fmt::join(finding.relatedLines, ", "));
        }
    }
    std::fflush(stdout);
}

int statusOf(const Options& options, const ProgramResult& result) {
    const bool found = std::ranges::any_of(findingsOf(result), [&](const StepFinding& entry) {
        return options.strict || entry.finding.severity == Severity::Error;
    });
    return found || result.outcome == Outcome::Crashed ? 1
           : result.outcome == Outcome::Finished       ? 0
                                                       : 2;
}

} // namespace

int checkProgram(const Options& options) {
    const QString tracePath =
        options.trace.empty() ? QString() : outputPath(options.trace, "--trace", ".svt");
    ProgramRequest request{pathOf(options.input), readSource(pathOf(options.input))};
    for (const std::string& argument : options.programArguments) {
        request.arguments << pathOf(argument);
    }
    request.onGpu = options.device == DeviceChoice::Gpu;
    request.limits.seconds = options.timeLimit.value_or(request.limits.seconds);
    request.limits.memoryBytes = options.memoryLimit
                                     ? saturatingMultiply(*options.memoryLimit, 1 << 20)
                                     : request.limits.memoryBytes;
    const StopOnSignals stopOnSignals(*request.stop);
    const ProgramResult result = runProgram(request);

    if (options.json) {
        fmt::print("{}\n",
                   jsonOf(request, result).dump(-1, ' ', false, Json::error_handler_t::replace));
    } else {
        printText(options, result);
    }
    for (const Diagnostic& diagnostic : result.diagnostics) {
        fmt::print(stderr, "{}{}: {}: {}\n", placeText(options, diagnostic.place),
                   diagnostic.column != 0 ? fmt::format(":{}", diagnostic.column) : "",
                   diagnostic.unsupported ? "unsupported" : "error", diagnostic.message);
    }
    for (const std::string& note : result.notes) {
        fmt::print(stderr, "strideview: note: {}\n", note);
    }
    if (!result.ending.empty()) {
        fmt::print(stderr, "strideview: {}\n", result.ending);
    } else if (!options.json) {
        fmt::print(stderr, "strideview: {} in {}; the program's exit status was {}\n",
                   findingsOf(result).empty() ? "no findings"
                                              : counted(findingsOf(result).size(), "finding"),
                   counted(result.trace->stepCount(), "step"), *result.exitStatus);
    }
    if (result.trace && !tracePath.isEmpty()) {
        saveTrace(*result.trace, tracePath);
    }
    return statusOf(options, result);
}

} // namespace strideview

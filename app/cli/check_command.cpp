#include "app/cli/commands.h"
#include "app/cli/reporting.h"
#include "app/cli/standard_streams.h"
#include "app/cli/terminal.h"
#include "app/jobs/trace_jobs.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/program/program.h"

#include <QFileInfo>
#include <fmt/format.h>
#include <unistd.h>

namespace strideview {
namespace {

const char* nameOf(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

std::span<const StepFinding> findingsOf(const ProgramResult& result) {
    return result.trace ? result.trace->findings() : std::span<const StepFinding>();
}

Json jsonOf(const LaunchSummary& launch) {
    return {{"step", launch.step + 1},
            {"kernel", launch.kernel},
            {"line", launch.line},
            {"grid", launch.grid},
            {"block", launch.block},
            {"checks", launch.checks == LaunchChecks::None
                           ? Json()
                           : Json(launch.checks == LaunchChecks::All ? "all" : "bounds")}};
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
              {"notes", result.notes},
              {"launches", Json::array()}};
    for (const LaunchSummary& launch : result.launches) {
        json["launches"].push_back(jsonOf(launch));
    }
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

/// The file gets its folder as the user typed it, so that an editor started here can find it.
std::string placeText(const Options& options, const SourcePlace& place) {
    const std::string file = std::filesystem::path(options.input).parent_path() / place.file;
    return place.line != 0 ? fmt::format("{}:{}", file, place.line) : file;
}

void passOn(OutputStream stream, std::string_view text) {
    stream == OutputStream::Output ? writeStandardOutput(text) : writeStandardError(text);
}

/// Prints the program's output, unless it was shown as it came, and ends its unfinished lines.
void printOutput(const ProgramResult& result, bool alreadyShown) {
    const auto print = [&](OutputStream stream, const std::string& text, OutputStream newlineTo) {
        if (!alreadyShown) {
            passOn(stream, text);
        }
        if (!text.empty() && !text.ends_with('\n')) {
            passOn(newlineTo, "\n");
        }
    };
    print(OutputStream::Errors, result.errorOutput, OutputStream::Errors);
    // Without findings, standard output holds exactly the bytes that the program wrote.
    print(OutputStream::Output, result.output,
          findingsOf(result).empty() ? OutputStream::Errors : OutputStream::Output);
}

void printFindings(const Options& options, const ProgramResult& result) {
    for (const auto& [step, finding] : findingsOf(result)) {
        writeStandardOutput(fmt::format(
            "{}: {}: {}{} [{}]\n    why:      {}\n    on a GPU: {}\n    fix:      {}\n",
            placeText(options, finding.place), nameOf(finding.severity), finding.message,
            finding.count > 1 ? fmt::format(" ({} times)", grouped(finding.count)) : "",
            finding.kind, finding.why, finding.onGpu, finding.fix));
        if (!finding.relatedLines.empty()) {
            writeStandardOutput(
                fmt::format("    see also: line {}\n", fmt::join(finding.relatedLines, ", ")));
        }
    }
}

/// Prints compile errors, notes and how the run ended, on standard error.
void printSummary(const Options& options, const ProgramResult& result) {
    std::string text;
    for (const Diagnostic& diagnostic : result.diagnostics) {
        text += fmt::format("{}{}: {}: {}\n", placeText(options, diagnostic.place),
                            diagnostic.column != 0 ? fmt::format(":{}", diagnostic.column) : "",
                            diagnostic.unsupported ? "unsupported" : "error", diagnostic.message);
    }
    for (const std::string& note : result.notes) {
        text += fmt::format("strideview: note: {}\n", note);
    }
    if (!result.ending.empty()) {
        text += fmt::format("strideview: {}\n", result.ending);
    } else if (!options.json) {
        text +=
            fmt::format("strideview: {} in {}; the program's exit status was {}\n",
                        findingsOf(result).empty() ? "no findings"
                                                   : counted(findingsOf(result).size(), "finding"),
                        counted(result.trace->stepCount(), "step"), *result.exitStatus);
    }
    writeStandardError(text);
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
    const bool live = !options.json && isatty(STDOUT_FILENO) == 1;
    if (live) {
        request.showOutput = passOn;
    }
    const StopOnSignals stopOnSignals(*request.stop);
    const ProgramResult result = runProgram(request);

    if (options.json) {
        writeStandardOutput(
            jsonOf(request, result).dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
    } else {
        printOutput(result, live);
        printFindings(options, result);
    }
    printSummary(options, result);
    if (result.trace && !tracePath.isEmpty()) {
        saveTrace(*result.trace, tracePath);
    }
    return statusOf(options, result);
}

} // namespace strideview

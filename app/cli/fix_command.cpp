#include "app/cli/commands.h"
#include "app/cli/finding_report.h"
#include "app/cli/program_command.h"
#include "app/cli/standard_streams.h"
#include "app/cli/terminal.h"
#include "app/jobs/stored_source.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/fix/rounds.h"
#include "core/formats/output_file.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <fmt/format.h>
#include <ranges>
#include <unistd.h>

namespace strideview {
namespace {

/// Every run has to get the same input, so it is read once. A program that shows no sign of reading
/// any gets none, because an open and silent standard input would be waited for in vain.
QByteArray inputFor(const QString& source) {
    static const QRegularExpression readers(R"(\b(scanf|getchar|cin|stdin|STDIN_FILENO)\b)");
    QFile input;
    return source.contains(readers) && isatty(STDIN_FILENO) == 0 &&
                   input.open(stdin, QIODevice::ReadOnly)
               ? input.readAll()
               : QByteArray();
}

Json editsJson(const FixedProgram& fixed) {
    Json edits = Json::array();
    for (const MadeFix& fix : fixed.fixes) {
        for (const LineChange& change : fix.changes) {
            edits.push_back({{"kind", fix.finding.kind},
                             {"file", fix.finding.place.file},
                             {"line", change.line},
                             {"old", fmt::format("{}", fmt::join(change.oldLines, "\n"))},
                             {"new", fmt::format("{}", fmt::join(change.newLines, "\n"))},
                             {"title", fix.title}});
        }
    }
    return edits;
}

/// The diff has standard output to itself, so that it can be piped into `patch`.
void printFixes(const Options& options, const FixedProgram& fixed) {
    writeStandardOutput(fixed.text.diff(options.input, options.output));
    for (const MadeFix& fix : fixed.fixes) {
        writeStandardError(fmt::format("{}: fixed: {} [{}]\n",
                                       placeText(options, fix.finding.place), fix.title,
                                       fix.finding.kind));
    }
    Options aboutOutput = options;
    aboutOutput.input = options.output;
    for (Finding finding :
         fixed.result.trace->findings() | std::views::transform(&StepFinding::finding)) {
        if (finding.place.file == fixed.result.trace->header().sources.front().name) {
            finding.place.file = std::filesystem::path(options.output).filename();
            writeStandardError(findingText(aboutOutput, finding));
        } else {
            writeStandardError(findingText(options, finding));
        }
    }
}

} // namespace

int fixProgram(const Options& options) {
    const QString path = outputPath(options.output, "--output", ".cu");
    ProgramRequest request = programRequestOf(options);
    if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(request.path)) {
        throw Error(options.output +
                    ": --output would overwrite the program, which fix never changes");
    }
    OutputFile output(path);
    const StoredSource stored = loadSource(request.path);
    request.input = inputFor(request.text);
    const StopOnSignals stopOnSignals(*request.stop);
    const RoundLimits limits{.seconds =
                                 std::max(RoundLimits().seconds, 6 * request.limits.seconds)};
    const FixedProgram fixed = fixRoundAfterRound(request, limits);
    const ProgramResult& result = fixed.result;
    const std::size_t left = result.trace ? result.trace->findings().size() : 0;
    if (!result.trace || *request.stop || (left == 0 && result.outcome == Outcome::Stopped)) {
        writeStandardError(diagnosticsText(options, result));
        throw Error((*request.stop ? "it was stopped" : result.ending) + "; nothing was written");
    }
    const QByteArray bytes =
        fixed.fixes.empty()
            ? stored.bytes
            : encodeLike(stored, editorText(QString::fromStdString(fixed.text.text())));
    output.write(
        std::as_bytes(std::span(bytes.constData(), static_cast<std::size_t>(bytes.size()))));
    output.commit();

    std::vector<std::string> notes = result.notes;
    if (!fixed.limitReached.empty()) {
        notes.push_back("no more fixes were tried, because " + fixed.limitReached);
    }
    if (options.json) {
        printJson({{"edits", editsJson(fixed)},
                   {"findings", findingsJson(result)},
                   {"outcome", nameOf(result.outcome)},
                   {"exit_status", result.exitStatus ? Json(*result.exitStatus) : Json()},
                   {"stdout", result.output},
                   {"notes", notes}});
    } else {
        printFixes(options, fixed);
    }
    for (const std::string& note : notes) {
        writeStandardError("strideview: note: " + note + "\n");
    }
    writeStandardError(
        fmt::format("strideview: {} made; {} left{}\n",
                    fixed.fixes.size() == 1 ? "1 fix" : grouped(fixed.fixes.size()) + " fixes",
                    counted(left, "finding"), result.ending.empty() ? "" : "; " + result.ending));
    return left > 0 || result.outcome == Outcome::Crashed ? 1 : 0;
}

} // namespace strideview

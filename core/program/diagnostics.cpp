#include "core/program/diagnostics.h"

#include "core/program/gaps.h"
#include "core/runtime/channel.h"

#include <QRegularExpression>
#include <algorithm>

namespace strideview {
namespace {

constexpr std::size_t mostDiagnostics = 20;

/// Where a toolkit is installed these headers are found, and fail in ways that do not name them.
std::vector<Diagnostic> librariesIncluded(const std::vector<SourceFile>& sources) {
    static const QRegularExpression include(
        R"(^[ \t]*#[ \t]*include[ \t]*[<"]((?:thrust/async|cub|cuda|nvtx3|cutlass)/[^>"]*|(?:cublas(?!_v2|_api)|cufft(?!\.)|curand_(?!kernel)|cusparse|cusolver|cudnn|cutensor|nccl|npp|nvrtc|nvml|nvToolsExt|nvjpeg|cuda_(?:fp|bf|occupancy|pipeline|awbarrier|[a-z]+_interop)|cooperative_groups/memcpy|mma\b)\w*\.hp*)[>"])",
        QRegularExpression::MultilineOption);
    std::vector<Diagnostic> found;
    for (const SourceFile& source : sources) {
        const QString text = QString::fromStdString(source.text);
        for (const QRegularExpressionMatch& match : include.globalMatch(text)) {
            const auto line = static_cast<std::uint32_t>(
                QStringView(text).first(match.capturedStart()).count('\n') + 1);
            if (found.size() < mostDiagnostics) {
                found.push_back(
                    {{source.name, line},
                     0,
                     gapText("NVIDIA's libraries (" + match.captured(1).toStdString() + ")"),
                     true});
            }
        }
    }
    return found;
}

Diagnostic fragment(const std::string& file) {
    return {{file, 0},
            0,
            "there is no main(), so this cannot run as a program; add a main() that "
            "allocates, copies and launches"};
}

std::optional<Diagnostic> linkerDiagnostic(const QString& line, const std::string& file) {
    static const QRegularExpression undefined(
        R"(undefined reference to [`'](.*)'|Unresolved extern function '(.*)')");
    const QRegularExpressionMatch match = undefined.match(line);
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    const std::string name = match.captured(match.lastCapturedIndex()).toStdString();
    return name == "main" ? fragment(file)
                          : Diagnostic{{file, 0},
                                       0,
                                       name + " is declared but never defined; a program is one "
                                              "file and its headers, with no other libraries"};
}

std::vector<Diagnostic> errorsIn(const QString& log, const std::vector<SourceFile>& sources) {
    // clang and GCC write file:line:column, and nvcc file(line).
    static const QRegularExpression located(
        R"(^(.+?)(?::(\d+):(\d+)|\((\d+)\)): (?:fatal |catastrophic )?(error|note|warning)[^:]*: (.*)$)");
    std::vector<Diagnostic> found;
    for (const QString& line : log.split('\n')) {
        const QRegularExpressionMatch match = located.match(line);
        const SourcePlace place{channel::sourceName(match.captured(1).toStdString()),
                                (match.captured(2) + match.captured(4)).toUInt()};
        const bool own = std::ranges::count(sources, place.file, &SourceFile::name) != 0;
        const bool note = match.captured(5) == "note" && !found.empty();
        if (match.captured(5) == "error") {
            found.push_back({own ? place : SourcePlace{sources.front().name, 0},
                             own ? match.captured(3).toUInt() : 0,
                             match.captured(6).toStdString()});
        } else if (note && own && found.back().place.line == 0) {
            // An error in a library's template belongs to the line that used the template.
            found.back().place = place;
        } else if (note && found.back().message.ends_with('\'') &&
                   line.contains("call to __host__ function from")) {
            found.back().message += ", which is a host function, from device code";
        } else if (std::optional<Diagnostic> unresolved =
                       linkerDiagnostic(line, sources.front().name)) {
            found.push_back(std::move(*unresolved));
        }
    }
    return found;
}

} // namespace

std::vector<Diagnostic> diagnosticsOf(const QString& log, const std::vector<SourceFile>& sources,
                                      bool simulated, bool needsMain) {
    static const QRegularExpression entry(R"(\bmain\s*\()");
    std::vector<Diagnostic> distinct;
    if (needsMain && std::ranges::none_of(sources, [](const SourceFile& source) {
            return QString::fromStdString(source.text).contains(entry);
        })) {
        return {fragment(sources.front().name)};
    }
    for (Diagnostic& diagnostic : errorsIn(log, sources)) {
        if (std::optional<std::string> removal = removalBehind(diagnostic.message)) {
            diagnostic.message = std::move(*removal);
        } else if (std::optional<std::string> gap =
                       simulated ? gapBehind(diagnostic.message) : std::nullopt) {
            diagnostic.message = std::move(*gap);
            diagnostic.unsupported = true;
        }
        if (distinct.size() < mostDiagnostics && std::ranges::count(distinct, diagnostic) == 0) {
            distinct.push_back(std::move(diagnostic));
        }
    }
    const auto fromHeader = [](const Diagnostic& error) {
        return error.column == 0 || error.message.ends_with("file not found");
    };
    if (std::vector<Diagnostic> libraries = librariesIncluded(sources);
        simulated && !libraries.empty() && std::ranges::any_of(distinct, fromHeader)) {
        return libraries;
    }
    // When a feature is unsupported, the other errors are mostly its consequences.
    if (std::ranges::any_of(distinct, &Diagnostic::unsupported)) {
        std::erase_if(distinct,
                      [](const Diagnostic& diagnostic) { return !diagnostic.unsupported; });
    }
    if (distinct.empty()) {
        distinct.push_back({{sources.front().name, 0}, 0, log.trimmed().left(2000).toStdString()});
    }
    return distinct;
}

} // namespace strideview

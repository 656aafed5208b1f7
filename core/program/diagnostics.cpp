#include "core/program/diagnostics.h"

#include "core/program/gaps.h"
#include "core/program/nearby.h"
#include "core/program/pasted/code_text.h"
#include "core/runtime/channel.h"
#include "core/runtime/source_names.h"

#include <QRegularExpression>
#include <algorithm>
#include <cxxabi.h>
#include <fmt/core.h>

namespace strideview {
namespace {

constexpr std::size_t mostDiagnostics = 20;

/// Where a toolkit is installed these headers are found, and fail in ways that do not name them.
std::vector<Diagnostic> librariesIncluded(const std::vector<SourceFile>& sources) {
    static const QRegularExpression include(
        R"(^[ \t]*#[ \t]*include[ \t]*[<"]((?:thrust/async|cub|cuda|cutlass)/[^>"]*|(?:cublas(?!_v2|_api)|cufft(?!\.)|curand_(?!kernel)|cusparse|cusolver|cudnn|cutensor|nccl|npp|nvrtc|nvml|nvjpeg|cuda_(?:fp|bf|occupancy|pipeline|awbarrier|[a-z]+_interop)|cooperative_groups/memcpy|mma\b)\w*\.hp*)[>"])",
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

constexpr std::string_view neverDefined = " is declared but never defined";

/// The user's name for a symbol. On the host a kernel is a stub, and device code has a prefix.
QString spelledName(QString symbol) {
    static const QRegularExpression additions(
        R"(__device_stub__|^strideview\.device\.|\.unit\d+$)");
    symbol.remove(additions);
    const std::unique_ptr<char, decltype(&std::free)> demangled(
        symbol.startsWith("_Z") ? abi::__cxa_demangle(qPrintable(symbol), nullptr, nullptr, nullptr)
                                : nullptr,
        std::free);
    return demangled ? QString(demangled.get()) : symbol;
}

std::optional<Diagnostic> linkerDiagnostic(const QString& line,
                                           const std::vector<SourceFile>& sources) {
    static const QRegularExpression symbol(
        R"((?:(undefined reference to)|(Unresolved extern function)|multiple definition of) [`'](.*?)')",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression located(R"(([^:]+):(\d+):[^']*undefined reference)");
    const QRegularExpressionMatch match = symbol.match(line);
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    const std::string name = spelledName(match.captured(3)).toStdString();
    const QRegularExpressionMatch use = located.match(line);
    SourcePlace place{sources.front().name, 0};
    for (const SourceFile& source : sources) {
        const std::string file = channel::sourceName(use.captured(1).trimmed().toStdString());
        if (file == source.name || (place.line == 0 && file.ends_with('/' + source.name))) {
            place = {source.name, use.captured(2).toUInt()};
        }
    }
    if (match.captured(1).isEmpty() && match.captured(2).isEmpty()) {
        return Diagnostic{
            place, 0,
            name + " is defined in more than one file; a definition in a header needs "
                   "inline or static, and a file that another includes is not also listed"};
    }
    if (match.captured(3).startsWith("strideview.device.") && match.captured(3).contains(".unit")) {
        return Diagnostic{
            place, 0, "the kernel " + name + " is in a C++ file; add -x cu, or name the file .cu",
            false, "-x cu"};
    }
    return name == "main" ? fragment(sources.front().name)
                          : Diagnostic{place, 0, name + std::string(neverDefined)};
}

/// C and C++ give a function different symbols, so one that is there may still not be found.
std::optional<std::string> linkageMismatch(const QString& symbol,
                                           const std::vector<SourceFile>& sources) {
    for (const SourceFile& source : sources) {
        const bool inC = source.name.ends_with(".c") && sources.size() > 1;
        if (isSourceName(QString::fromStdString(source.name)) && inC == symbol.contains('(') &&
            definesSymbol(pasted::codeOf(QString::fromStdString(source.text)), symbol + "()")) {
            return fmt::format("; {} defines it in {}, so C++ must declare it extern \"C\"",
                               source.name, inC ? "C" : "C++");
        }
    }
    return std::nullopt;
}

/// If a file nearby has what the error misses, says so, and what to add.
void lookNearby(Diagnostic& error, const std::vector<SourceFile>& sources, NearbyFiles& nearby) {
    static const QRegularExpression header(
        R"(^(?|'(.+)' file not found|(.+): No such file or directory))");
    const QString message = QString::fromStdString(error.message);
    if (const QRegularExpressionMatch match = header.match(message); match.hasMatch()) {
        if (const std::optional<QString> folder = nearby.folderWith(match.captured(1))) {
            error.addition = "-I " + folder->toStdString();
            error.message =
                fmt::format("'{}' file not found; it is in {}, so add {}",
                            match.captured(1).toStdString(), folder->toStdString(), error.addition);
        }
    } else if (error.message.ends_with(neverDefined)) {
        const QString symbol = message.chopped(neverDefined.size());
        if (const std::optional<std::string> mismatch = linkageMismatch(symbol, sources)) {
            error.message += *mismatch;
        } else if (const std::optional<QString> file = nearby.fileDefining(symbol)) {
            error.addition = file->toStdString();
            error.message +=
                fmt::format("; it is in {0}, so add {0} to the program's files", error.addition);
        } else {
            error.message += "; add the file or the library that defines it";
        }
    } else if (error == fragment(sources.front().name)) {
        if (const std::optional<QString> file = nearby.fileWithMain()) {
            error.addition = file->toStdString();
            error.message = fmt::format("there is no main(); {0} has one that uses this file, so "
                                        "add {0} to the program's files",
                                        error.addition);
        }
    }
}

std::vector<Diagnostic> errorsIn(const QString& log, const std::vector<SourceFile>& sources) {
    // clang and GCC write file:line:column, and nvcc file(line).
    static const QRegularExpression located(
        R"(^(.+?)(?::(\d+):(\d+)|\((\d+)\)): (?:fatal |catastrophic )?(error|note|warning)[^:]*: (.*)$)");
    std::vector<Diagnostic> found;
    for (const QString& line : log.split('\n')) {
        const QRegularExpressionMatch match = located.match(line);
        const SourceFile* source =
            sourceNamed(sources, channel::sourceName(match.captured(1).toStdString()));
        const bool own = source != nullptr;
        const SourcePlace place{own ? source->name : "",
                                (match.captured(2) + match.captured(4)).toUInt()};
        const bool note = match.captured(5) == "note" && !found.empty();
        if (std::optional<Diagnostic> unresolved =
                match.hasMatch() ? std::nullopt : linkerDiagnostic(line, sources)) {
            if (std::ranges::count(found, unresolved->message, &Diagnostic::message) == 0) {
                found.push_back(std::move(*unresolved));
            }
        } else if (match.captured(5) == "error") {
            found.push_back({own ? place : SourcePlace{sources.front().name, 0},
                             own ? match.captured(3).toUInt() : 0,
                             match.captured(6).toStdString()});
        } else if (note && own && found.back().place.line == 0) {
            // An error in a library's template belongs to the line that used the template.
            found.back().place = place;
        } else if (note && found.back().message.ends_with('\'') &&
                   line.contains("call to __host__ function from")) {
            found.back().message += ", which is a host function, from device code";
        }
    }
    return found;
}

} // namespace

std::vector<Diagnostic> diagnosticsOf(const QString& log, const std::vector<SourceFile>& sources,
                                      bool simulated, bool needsMain,
                                      const ProgramRequest* request) {
    static const QRegularExpression entry(R"(\bmain\s*\()");
    std::vector<Diagnostic> distinct;
    const bool lacksMain = needsMain && std::ranges::none_of(sources, [](const SourceFile& source) {
                               return QString::fromStdString(source.text).contains(entry);
                           });
    std::optional<NearbyFiles> nearby;
    if (request != nullptr) {
        nearby.emplace(*request, sources);
    }
    std::vector<Diagnostic> errors =
        lacksMain ? std::vector{fragment(sources.front().name)} : errorsIn(log, sources);
    for (Diagnostic& diagnostic : errors) {
        if (nearby && distinct.size() < mostDiagnostics) {
            lookNearby(diagnostic, sources, *nearby);
        }
        if (std::optional<std::string> removal = removalBehind(diagnostic.message)) {
            diagnostic.message = std::move(*removal);
        } else if (std::optional<std::string> gap = simulated && diagnostic.addition.empty()
                                                        ? gapBehind(diagnostic.message)
                                                        : std::nullopt) {
            diagnostic.message = std::move(*gap);
            diagnostic.unsupported = true;
        }
        if (distinct.size() < mostDiagnostics && std::ranges::count(distinct, diagnostic) == 0) {
            distinct.push_back(std::move(diagnostic));
        }
    }
    const auto fromHeader = [lacksMain](const Diagnostic& error) {
        const bool fromLinker = error.message.find(neverDefined) != std::string::npos;
        return !lacksMain && !fromLinker && error.addition.empty() &&
               (error.column == 0 || error.message.ends_with("file not found"));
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

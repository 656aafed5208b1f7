#include "core/program/diagnostics.h"

#include "core/runtime/channel.h"

#include <QRegularExpression>
#include <algorithm>

namespace strideview {
namespace {

constexpr std::size_t mostDiagnostics = 20;

/// A part of CUDA that the simulated device lacks.
struct Gap {
    /// Matches the compiler's message. What it captures is the name that the program used.
    const char* pattern;
    const char* feature;
};

#define UNKNOWN                                                                                    \
    "(?:undeclared identifier|unknown type name|no template named|no member named|incomplete "     \
    "type|undefined reference to) ['`](?:struct )?"

// Only real names are listed, so that a misspelt one stays an ordinary error.
constexpr std::array gaps{
    Gap{R"(Strideview lacks: (.*))", ""},
    Gap{R"(no member named '(\w+)' in 'cudaDeviceProp')", "a property of the device"},
    Gap{R"(initialization is not supported for __shared__ variables())",
        "a __shared__ variable whose constructor sets members"},
    Gap{R"(variable-sized object may not be initialized())",
        "initial values for an array whose length is a variable"},
    Gap{R"(arithmetic on (?:a pointer|pointers) to void())",
        "arithmetic on a void*, which works after a cast to char*"},
    Gap{R"('(cuda_\w+\.h|cooperative_groups/.*|sm_\d+_\w+\.h|texture_\w+\.h|surface_\w+\.h)' file not found)",
        "a CUDA header"},
    Gap{UNKNOWN
        R"((texture|surface|tex[123]D\w*|texCubemap\w*|surf[123]D\w*|cuda\w*(?:Texture|Surface|Channel|Array|ResourceDesc|ResourceType|ReadMode|FilterMode|AddressMode)\w*)')",
        "textures and CUDA arrays"},
    Gap{UNKNOWN
        R"((cuda(?:Graph(?!ics)|StreamBeginCapture|StreamEndCapture|StreamCapture|KernelNode)\w*)')",
        "graphs"},
    Gap{UNKNOWN
        R"((cuda(?:Graphics|GL|Ipc|MemPool|\w*Peer|LaunchCooperative|LaunchKernelEx|LaunchConfig|LaunchAttribute|FuncGetAttributes|FuncAttributes|MemRange|Occupancy|StreamAttr|StreamGet|StreamSet|GetDeviceFlags|DeviceGet[A-Z]|DevAttr)\w*)')",
        "a part of the runtime API"},
    Gap{UNKNOWN R"((cu(?:Init|Ctx|Device|Mem|Module|Launch|Stream|Event|Get)\w*|CU[a-z]\w+)')",
        "the driver API"},
    Gap{UNKNOWN
        R"((half2?|__half\w*|__nv_\w+|nvcuda|__(?:float2half|v[a-z]+[24]|dp[24]a|pipeline_\w+|cvta_\w+|is(?:Global|Shared|Local|Constant)|fns)\w*|cyl_bessel_i[01]f?|r?normf?|remquof?|memcpy_async|(?:labeled|binary)_partition|this_(?:cluster|multi_grid))')",
        "a device function"},
    Gap{R"((?:constraint '.*' in asm|invalid instruction mnemonic|invalid operand in inline asm)())",
        "inline PTX"},
    Gap{R"(reference to __global__ function '(.*)' in __(?:global|device)__ function)",
        "launches from kernels"},
    Gap{R"('(cuda\w+)', which is a host function)", "runtime calls from kernels"},
};

#undef UNKNOWN

std::string gapText(const std::string& feature) {
    return "the simulated device does not support " + feature +
           "; this is a gap in Strideview, not a mistake in the program";
}

void recogniseGap(Diagnostic& diagnostic) {
    for (const Gap& gap : gaps) {
        const QRegularExpressionMatch match =
            QRegularExpression(gap.pattern).match(QString::fromStdString(diagnostic.message));
        if (match.hasMatch()) {
            const std::string name = match.captured(1).toStdString();
            diagnostic.message = gapText(*gap.feature == '\0' ? name
                                         : name.empty()       ? gap.feature
                                                              : gap.feature + (" (" + name + ")"));
            diagnostic.unsupported = true;
            return;
        }
    }
}

/// Where a toolkit is installed these headers are found, and fail in ways that do not name them.
std::vector<Diagnostic> librariesIncluded(const std::vector<SourceFile>& sources) {
    static const QRegularExpression include(
        R"(^[ \t]*#[ \t]*include[ \t]*[<"]((?:thrust|cub|cuda|nvtx3|cutlass)/[^>"]*|(?:cublas|cufft|curand|cusparse|cusolver|cudnn|cutensor|nccl|npp|nvrtc|nvml|nvToolsExt|nvjpeg|cuda_fp|cuda_bf|mma\b)\w*\.hp*)[>"])",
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
        if (simulated) {
            recogniseGap(diagnostic);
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

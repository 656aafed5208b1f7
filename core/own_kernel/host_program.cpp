#include "core/own_kernel/host_program.h"

#include "core/matrix/element.h"
#include "core/matrix/matrix.h"
#include "core/own_kernel/array_code.h"
#include "core/program/source_text.h"

#include <QDir>
#include <QRegularExpression>
#include <cmath>
#include <fmt/format.h>
#include <set>

namespace strideview {
namespace {

// As in array_code.h, each name that this code declares has a $ before it.

constexpr const char* checkCode =
    R"(static void $checkCall(cudaError_t $status, const char* $call) {
    if ($status != cudaSuccess) {
        fprintf(stderr, "%s: %s\n", $call, cudaGetErrorString($status));
        exit(1);
    }
}
#define $CHECK($call) $checkCall($call, #$call)

)";

constexpr const char* readCode =
    R"(// Reads the end of a file, which is where a .npy file has its values.
static void $readValues(void* $to, size_t $bytes, const char* $folder, const char* $name) {
    char $path[4096];
    snprintf($path, sizeof $path, "%s/%s", $folder, $name);
    FILE* $file = fopen($path, "rb");
    if (!$file || fseek($file, -(long)$bytes, SEEK_END) != 0 || fread($to, 1, $bytes, $file) != $bytes) {
        fprintf(stderr, "%s cannot be read\n", $path);
        exit(1);
    }
    fclose($file);
}

)";

constexpr const char* resultCode = R"(double $sum = 0;
for (size_t $i = 0; $i < {count}; ++$i)
    $sum += {value};
printf("the sum of {name} is %.9g\n", $sum);
if ($argc > 2) {{
    FILE* $file = fopen($argv[2], "wb");
    if (!$file || fwrite($h_{stem}, {bytes}, 1, $file) != 1 || fclose($file) != 0) {{
        perror($argv[2]);
        exit(1);
    }}
}}
)";

std::string indented(const std::string& lines) {
    static const QRegularExpression start("^(?=.)", QRegularExpression::MultilineOption);
    return QString::fromStdString(lines).replace(start, "    ").toStdString();
}

/// The values as an initialiser, a row to a line, if they are few and plain.
std::optional<std::string> literalOf(const BoundArray& array) {
    constexpr std::size_t mostValues = 256;
    constexpr std::size_t valuesPerLine = 16;
    const Matrix& matrix = *array.contents;
    const bool plain = array.type() == ElementType::Float32 ||
                       array.type() == ElementType::Float64 ||
                       (kindOf(array.type()) != 'f' && elementBytes(array.type()) <= 4);
    if (!plain || array.parameter.lanes > 1 || matrix.elementCount() > mostValues) {
        return std::nullopt;
    }
    std::string text;
    for (std::size_t index = 0; index < matrix.elementCount(); ++index) {
        const Element value(matrix.type(), &matrix.bytes()[index * elementBytes(matrix.type())]);
        if (!std::isfinite(value.shade())) {
            return std::nullopt;
        }
        std::string number = value.exactText();
        // A whole number in floating point may be too long for an integer, or be a negative zero.
        const bool bare = number.find_first_of(".e") == std::string::npos;
        if (kindOf(array.type()) == 'f' && (!bare || number.size() > 6 || number == "-0")) {
            number +=
                (bare ? ".0" : "") + std::string(array.type() == ElementType::Float32 ? "f" : "");
        }
        text +=
            (index % matrix.shape().columns % valuesPerLine == 0 ? "\n    " : " ") + number + ",";
    }
    return "{" + text + "\n}";
}

std::string argumentCode(const LaunchPlan& plan, std::size_t index,
                         const std::vector<ArrayCode>& arrays) {
    const BoundArgument& argument = plan.arguments[index];
    const Parameter& parameter = plan.entry.parameters[index];
    if (argument.kind == BoundArgument::Kind::Array) {
        return arrays[argument.array].argument;
    }
    if (argument.kind == BoundArgument::Kind::Pitch) {
        return arrays[argument.array].pitch +
               (argument.pitchUnit > 1
                    ? " / sizeof(" + plan.arrays[argument.array].parameter.element + ")"
                    : "");
    }
    static const QRegularExpression builtIn(
        R"(\b(int|long|short|char|float|double|bool|unsigned)\b)");
    std::vector<std::string> lanes;
    lanes.reserve(argument.numbers.size());
    for (const Quantity& number : argument.numbers) {
        lanes.push_back(parameter.lanes == 1
                            ? number.code
                            : fmt::format("({})({})", cudaNameOf(*parameter.type), number.code));
    }
    if (parameter.lanes > 1) {
        return fmt::format("{}{{{}}}", parameter.element, fmt::join(lanes, ", "));
    }
    return QString::fromStdString(parameter.element).contains(builtIn)
               ? lanes.front()
               : fmt::format("{}({})", parameter.element, lanes.front());
}

std::string dimensionsCode(const char* name, const std::array<Quantity, 3>& sizes) {
    std::vector<std::string> codes{sizes[0].code, sizes[1].code, sizes[2].code};
    while (codes.size() > 1 && codes.back() == "1") {
        codes.pop_back();
    }
    return fmt::format("const dim3 ${}({});\n", name, fmt::join(codes, ", "));
}

/// The uploads, the launch and the download.
std::string workCode(const LaunchPlan& plan, const std::vector<ArrayCode>& arrays) {
    std::string once;
    std::string each;
    std::vector<std::string> arguments;
    for (std::size_t index = 0; index < arrays.size(); ++index) {
        (plan.launchPerSlice && !plan.arrays[index].sliced ? once : each) += arrays[index].upload;
    }
    arguments.reserve(plan.arguments.size());
    for (std::size_t index = 0; index < plan.arguments.size(); ++index) {
        arguments.push_back(argumentCode(plan, index, arrays));
    }
    const std::string shared = plan.sharedBytes.size() > 0 ? ", " + plan.sharedBytes.code : "";
    each += fmt::format(
                "@entry{}({});\n$CHECK(cudaGetLastError());\n$CHECK(cudaDeviceSynchronize());\n",
                plan.entry.onHost ? "" : "<<<$grid, $block" + shared + ">>>",
                fmt::join(arguments, ", ")) +
            arrays[plan.result].download;
    if (!plan.entry.onHost) {
        once = dimensionsCode("block", plan.block) + dimensionsCode("grid", plan.grid) + once;
    }
    return once + (plan.launchPerSlice ? "for (size_t $slice = 0; $slice < slices; ++$slice) {\n" +
                                             indented(each) + "}\n"
                                       : each);
}

std::string sumCode(const BoundArray& result) {
    const ElementType type = result.type();
    const std::size_t lanes = result.parameter.lanes * (isComplex(type) ? 2 : 1);
    const std::string scalar(type == ElementType::Complex64    ? "float"
                             : type == ElementType::Complex128 ? "double"
                                                               : cudaNameOf(type));
    const std::string host = "$h_" + stemOf(result);
    const std::string value =
        lanes > 1 ? fmt::format("((const {}*){})[$i]", scalar, host) : host + "[$i]";
    const bool narrow = kindOf(type) == 'f' && elementBytes(type) == 2;
    return fmt::format(
        resultCode, fmt::arg("count", productOf({elementCountCode(result), std::to_string(lanes)})),
        fmt::arg("value", (narrow ? "(float)" : "") + value), fmt::arg("name", result.name()),
        fmt::arg("stem", stemOf(result)),
        fmt::arg("bytes", productOf({elementCountCode(result),
                                     "sizeof(" + result.parameter.element + ")"})));
}

/// Declares those of the matrix's extents that the code uses, and marks their names.
std::string withExtents(const std::string& code, const Shape& matrix) {
    QString marked = QString::fromStdString(code);
    std::string declarations;
    for (const auto& [name, value] : {std::pair("slices", matrix.slices),
                                      {"rows", matrix.rows},
                                      {"columns", matrix.columns},
                                      {"count", matrix.elements()}}) {
        const QRegularExpression use(QString(R"("[^"\n]*"(*SKIP)(*FAIL)|\b%1\b)").arg(name));
        if (marked.contains(use)) {
            marked.replace(use, QString("$") + name);
            declarations += fmt::format("const size_t ${} = {};\n", name, value);
        }
    }
    return declarations + marked.toStdString();
}

/// Drops each $, and lengthens a name that would collide with one of the user's.
std::string withOwnNames(const std::string& code, const LaunchPlan& plan, const KernelText& text) {
    static const QRegularExpression marked(R"(\$(\w+))");
    const QString source = QString::fromStdString(code);
    const auto taken = [&](const QString& name) {
        const bool global = name == "checkCall" || name == "readValues";
        return text.definesMacro(name) || name == plainNameOf(plan.entry.name) ||
               (global && text.code().contains(name));
    };
    std::map<QString, QString> names;
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : marked.globalMatch(source)) {
        const auto [entry, isNew] = names.emplace(match.captured(1), match.captured(1));
        while (isNew && taken(entry->second)) {
            entry->second += '_';
        }
        result += source.mid(done, match.capturedStart() - done) + entry->second;
        done = match.capturedEnd();
    }
    return (result + source.mid(done)).toStdString();
}

/// The file's text, with each of its own headers in the place of the first line that includes it.
QString withHeaders(const std::vector<SourceFile>& sources, std::size_t index,
                    std::set<std::size_t>& used) {
    static const QRegularExpression include(R"(^[ \t]*#[ \t]*include[ \t]*["<]([^">]+)[">])");
    static const QRegularExpression once(R"(^[ \t]*#[ \t]*pragma[ \t]+once\b)");
    const QString folder = QFileInfo(QString::fromStdString(sources[index].name)).path();
    QStringList lines = QString::fromStdString(sources[index].text).remove('\r').split('\n');
    lines.removeIf([](const QString& line) { return line.contains(once); });
    for (QString& line : lines) {
        const QString name = include.match(line).captured(1);
        const auto header = std::ranges::find_if(sources, [&](const SourceFile& file) {
            const QString own = QString::fromStdString(file.name);
            return !name.isEmpty() && (own == QDir::cleanPath(folder + "/" + name) || own == name);
        });
        if (header != sources.end()) {
            const auto place = static_cast<std::size_t>(header - sources.begin());
            line = used.insert(place).second ? withHeaders(sources, place, used) : QString();
        }
    }
    return lines.join('\n');
}

} // namespace

HostProgram hostProgramFor(const LaunchPlan& plan, const KernelText& text, const DataFiles& data) {
    HostProgram program;
    std::vector<ArrayCode> arrays;
    std::string onHost;
    std::string onDevice;
    std::string frees;
    for (const BoundArray& array : plan.arrays) {
        const std::string stem = stemOf(array);
        const std::string& type = array.parameter.element;
        const std::string bytes = productOf({elementCountCode(array), "sizeof(" + type + ")"});
        const auto literal =
            array.contents && data.embedsSmallArrays ? literalOf(array) : std::nullopt;
        arrays.push_back(codeFor(array, plan.entry.traits.readsLayeredTexture));
        onDevice += arrays.back().allocate;
        frees += arrays.back().release;
        program.files.push_back(array.contents && !literal ? data.prefix + stem + ".npy" : "");
        if (literal) {
            onHost += fmt::format("static {} $h_{}[] = {};\n", type, stem, *literal);
        } else if (array.contents || &array == &plan.resultArray()) {
            onHost += fmt::format("{0}* $h_{1} = ({0}*)malloc({2});\n", type, stem, bytes);
            frees += fmt::format("free($h_{});\n", stem);
        }
        if (!program.files.back().empty()) {
            onHost += fmt::format("$readValues($h_{}, {}, $folder, @file{});\n", stem, bytes,
                                  program.files.size() - 1);
        }
    }
    const bool reads = onHost.find("$readValues") != std::string::npos;
    const std::string body = withExtents(
        fmt::format("{}\n{}\n{}\n{}\n{}\n{}return 0;\n",
                    reads ? "const char* $folder = $argc > 1 ? $argv[1] : @folder;\n" : "", onHost,
                    onDevice, workCode(plan, arrays), sumCode(plan.resultArray()), frees),
        plan.matrix);
    program.code = withOwnNames(
        fmt::format(
            "{}{}// Its optional arguments are the folder with the data, and a file for the "
            "result's bytes.\nint main(int $argc, char** $argv) {{\n{}}}\n",
            checkCode, reads ? readCode : "", indented(body)),
        plan, text);
    // The user's own names and paths come last, and from the end, so that nothing in them is
    // replaced.
    const auto insert = [&program](const std::string& mark, const std::string& words) {
        if (const std::size_t at = program.code.find(mark); at != std::string::npos) {
            program.code.replace(at, mark.size(), words);
        }
    };
    insert("@entry", plan.entry.name);
    for (std::size_t index = arrays.size(); index-- > 0;) {
        insert(fmt::format("@file{})", index), stringLiteral(program.files[index]) + ")");
    }
    insert("@folder", stringLiteral(data.folder));
    program.resultName = withOwnNames("$h_" + stemOf(plan.resultArray()), plan, text);
    return program;
}

std::string wholeProgram(const CompiledKernels& compiled, const HostProgram& host) {
    std::set<std::size_t> used{0};
    const std::string own = withHeaders(compiled.sources, 0, used).trimmed().toStdString();
    const bool hasMain = !compiled.text.bodyOf("main").isEmpty();
    return fmt::format(
        "#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n\n{}{}\n\n{}{}",
        hasMain ? "#define main unusedMain\n" : "", own, hasMain ? "#undef main\n\n" : "",
        host.code);
}

} // namespace strideview

#include "core/program/pasted/guess.h"

#include "core/program/pasted/code_text.h"

#include <array>

namespace strideview::pasted {
namespace {

bool soundsLike(const QString& name, const char* pattern) {
    return has(name, QString("(?i)") + pattern);
}

std::optional<Guess> guessType(const QString& name, const Usage& usage) {
    const QString word = wordPattern(name);
    const QString variable =
        search(usage.all(),
               R"((?:^|[;{]|\bconst|\b__shared__|\b(?:void|int|float)\s+\w+\s*\()\s*)" + word +
                   R"([\s*]+(\w+)\s*[=;,)\[])")
            .captured(1);
    if (variable.isEmpty() && !has(usage.all(), word + R"(\s*\*+\s*\))")) {
        return std::nullopt;
    }
    const char* type = soundsLike(name, "^(uchar|byte|u8)$") ? "unsigned char"
                       : soundsLike(name, "^(uint|u32)$")    ? "unsigned int"
                       : soundsLike(name, "int|index")       ? "int"
                                                             : "float";
    return Guess{{QString("using %1 = %2;").arg(name, type)}, true};
}

std::optional<Guess> guessFunction(const Call& call, const Usage& usage) {
    const QString& name = call.callee;
    const QString first = call.arguments.value(0);
    const bool checks = soundsLike(name, "check|chk|err|safe|assert|call");
    const bool takesStatus =
        has(first, R"(^cuda[A-Z]\w*\s*\()") || (checks && has(first, R"(^\w+$)"));
    const bool standsAlone = has(usage.all(), R"((^|[;{}])\s*)" + wordPattern(name) + R"(\s*\()");
    if (call.configuration.isEmpty() && standsAlone && (takesStatus || checks)) {
        return Guess{{takesStatus ? QString("void %1(cudaError_t status, ...) {").arg(name)
                                  : QString(R"(void %1(const char* = "") {)").arg(name),
                      takesStatus ? "    if (status != cudaSuccess) {"
                                  : "    if (cudaError_t status = cudaGetLastError()) {",
                      R"(        printf("CUDA error: %s\n", cudaGetErrorString(status));)",
                      "        exit(1);", "    }", "}"},
                     true};
    }
    if (has(name, "^(cu(da|blas|fft|rand)?[A-Z]|__)") && call.configuration.isEmpty()) {
        return std::nullopt; // a part of CUDA, misspelt or not simulated
    }
    if (soundsLike(name, "div_?up|ceil_?div|div_?ceil") && call.arguments.size() == 2) {
        return Guess{{QString("int %1(int a, int b) { return (a + b - 1) / b; }").arg(name)}, true};
    }
    const bool onDevice = has(usage.fileScope(), wordPattern(name));
    const QString form = !call.configuration.isEmpty() ? "__global__ void %1(Arguments...) {}"
                         : onDevice ? "__host__ __device__ int %1(Arguments...) { return 0; }"
                                    : "int %1(Arguments...) { return 0; }";
    QString parameters;
    const QString given = search(usage.all(), wordPattern(name) + R"(\s*<([\w\s,]+)>)").captured(1);
    for (const QString& argument : splitAtCommas(given)) {
        parameters += has(argument, R"(^(\d+|true|false|[A-Z_]{2,})$)") ? "int, " : "class, ";
    }
    return Guess{{"template <" + parameters + "class... Arguments>", form.arg(name)},
                 true,
                 {},
                 "does nothing; paste the real one"};
}

/// A variable whose type follows from the CUDA call that it is passed to.
struct ApiVariable {
    const char* callee;
    /// Its place among the arguments, or -1 for any.
    int index;
    const char* declaration;
};

constexpr std::array apiVariables{
    ApiVariable{"cudaStream(Create|Synchronize|Destroy|Query|WaitEvent)", 0,
                "cudaStream_t %1 = 0;"},
    ApiVariable{"cudaMemcpyAsync", 4, "cudaStream_t %1 = 0;"},
    ApiVariable{"cudaEventRecord", 1, "cudaStream_t %1 = 0;"},
    ApiVariable{"cudaEventElapsedTime", 0, "float %1 = 0;"},
    ApiVariable{"cudaEvent", -1, "cudaEvent_t %1;"},
    ApiVariable{"cudaGetDeviceProperties", 0, "cudaDeviceProp %1;"},
    ApiVariable{"cudaGetDevice|cudaSetDevice", -1, "int %1 = 0;"},
    ApiVariable{"cudaMallocPitch", 1, "size_t %1 = 0;"},
    ApiVariable{"cudaMemGetInfo", -1, "size_t %1 = 0;"},
    ApiVariable{"cudaMalloc3D$", 0, "cudaPitchedPtr %1;"},
    ApiVariable{"cudaGetError(String|Name)", 0, "cudaError_t %1 = cudaSuccess;"}};

std::optional<Guess> guessApiVariable(const QString& name, const Usage& usage) {
    const bool several = has(usage.body(), wordPattern(name) + R"(\s*\[)");
    for (const ApiVariable& variable : apiVariables) {
        for (const Passing& passing :
             usage.passings(R"(&?\s*)" + name + R"((\[.*\])?)", variable.callee)) {
            if (variable.index >= 0 && variable.index != passing.index) {
                continue;
            }
            const QString type = QString(variable.declaration).section(u' ', 0, 0);
            if (several) {
                return Guess{{QString("%1 %2[%3] = {};").arg(type, name).arg(guessedSide)}};
            }
            Guess guess{{QString(variable.declaration).arg(name)}};
            if (type == "cudaEvent_t" &&
                usage.passings(R"(&\s*)" + name, "cudaEventCreate").empty()) {
                guess.lines << QString("cudaEventCreate(&%1);").arg(name);
            }
            return guess;
        }
    }
    if (has(usage.valueOf(name), R"(^cuda[A-Z]\w*\s*\()")) {
        return Guess{{QString("cudaError_t %1 = cudaSuccess;").arg(name)}};
    }
    return std::nullopt;
}

/// A grid, a block, the bytes of shared memory or a stream, in the angle brackets of a launch.
std::optional<Guess> guessConfiguration(const QString& name, const Usage& usage) {
    const auto launch = std::ranges::find_if(
        usage.calls(), [&](const Call& call) { return call.configuration.contains(name); });
    if (launch == usage.calls().end() || launch->arguments.contains(name)) {
        return std::nullopt;
    }
    const qsizetype place = launch->configuration.indexOf(name);
    if (place >= 2) {
        return Guess{
            {QString(place == 2 ? "size_t %1 = 4096;" : "cudaStream_t %1 = 0;").arg(name)}};
    }
    const QString word = wordPattern(name);
    const bool asNumber = has(usage.all(), word + R"(\s*[-+*/%\]]|[-+*/%]\s*)" + word) ||
                          has(usage.fileScope(), word);
    if (asNumber && !soundsLike(name, "block|thread|grid")) {
        return std::nullopt; // a size of the data, which the launch uses too
    }
    if (usage.isTwoDimensional() && !asNumber) {
        const int side = place == 0 ? guessedSide / guessedBlockSide : guessedBlockSide;
        return Guess{{QString("dim3 %1(%2, %2);").arg(name).arg(side)}};
    }
    const QString type = has(usage.body(), word + R"(\s*\.)") ? "dim3" : "int";
    const QString elements = usage.elementsOf(*launch);
    const QString threads = launch->configuration.value(1);
    if (place == 0 && has(threads, R"(^\w+$)") &&
        !has(usage.body(), R"(\bdim3\b|)" + wordPattern(threads) + R"(\s*\.)") &&
        usage.isKnownBefore(elements, name) && usage.isKnownBefore(threads, name) &&
        !usage.isTwoDimensional() && !has(usage.fileScope(), word)) {
        return Guess{{QString("%1 %2 = (%3 + %4 - 1) / %4;").arg(type, name, elements, threads)}};
    }
    const int value = place == 0 ? guessedLength / guessedBlockLength : guessedBlockLength;
    const bool constant = type == "int" && usage.valueOf(name).isEmpty();
    return Guess{{QString("%1%2 %3 = %4;").arg(constant ? "const " : "", type, name).arg(value)},
                 constant};
}

/// The number of bytes of an allocation, a copy or a memset.
std::optional<Guess> guessByteCount(const QString& name, const Usage& usage) {
    const auto passings =
        usage.passings(name, "(malloc|cudaMalloc(Host|Managed)?|cudaMem(cpy|set)(Async)?)$");
    if (std::ranges::none_of(passings, [](const Passing& passing) {
            return passing.index == (passing.call->callee == "malloc"                ? 0
                                     : passing.call->callee.startsWith("cudaMalloc") ? 1
                                                                                     : 2);
        })) {
        return std::nullopt;
    }
    const QString pointer = namesIn(passings.front().call->arguments.front()).value(0);
    QString type = usage.cellTypeOf(pointer);
    type = type.isEmpty() ? usage.parameterType(pointer).remove(u'*') : type;
    const auto launch = std::ranges::find_if(
        usage.calls(), [](const Call& call) { return !call.configuration.isEmpty(); });
    const QString elements = launch == usage.calls().end() ? "" : usage.elementsOf(*launch);
    return Guess{
        {QString("size_t %1 = %2 * sizeof(%3);")
             .arg(name, usage.isKnownBefore(elements, name) ? elements : guessedElements(usage),
                  type.isEmpty() ? "float" : type)}};
}

int guessedValueOf(const QString& name, const Usage& usage) {
    const bool flat = !usage.isTwoDimensional();
    if (soundsLike(name, "blocks|grid|iter|steps|repeat|streams|depth|slices") &&
        !soundsLike(name, "block_?size")) {
        return guessedLength / guessedBlockLength;
    }
    if (soundsLike(name, "block|thread|tile|^tpb$")) {
        return flat ? guessedBlockLength : guessedBlockSide;
    }
    if (soundsLike(name, "channels|radius")) {
        return 3;
    }
    if (soundsLike(name, "^(offset|start|first|i|j|x|y|row|col|index|idx|dev|device)$")) {
        return 0;
    }
    return flat && !soundsLike(name, "width|cols|columns") ? guessedLength : guessedSide;
}

std::optional<Guess> guessNumber(const QString& name, const Usage& usage) {
    const QString word = wordPattern(name);
    const bool changes =
        has(usage.all(), word + R"(\s*([-+*/|&]?=(?!=)|\+\+|--)|(\+\+|--|[(,]\s*&)\s*)" + word);
    // In a function, a name that is no constant of the program's is more likely a typing error.
    if (!has(usage.body(), word) && (changes || (!isExtentName(name) && name != name.toUpper()))) {
        return std::nullopt;
    }
    QString type = usage.parameterType(R"(&?\s*)" + name).remove(u'*');
    for (const Passing& passing : usage.passings(R"(&\s*)" + name, "cudaMemcpy")) {
        type = usage.sizedTypeIn(passing.call->arguments.value(2));
    }
    if (type.isEmpty()) {
        const bool real = soundsLike(name, "^(alpha|beta|gamma|eps|epsilon|dt|dx|dy|scale|factor|"
                                           "tol|tolerance|threshold|sum|total|mean)$") ||
                          has(usage.valueOf(name), R"(\d\.|\.\d)");
        type = real ? "float" : "int";
    }
    const bool startsAtZero = changes && (!isExtentName(name) || soundsLike(name, "count"));
    const QString value = startsAtZero ? "0"
                          : type == "float" || type == "double"
                              ? "0.5"
                              : QString::number(guessedValueOf(name, usage));
    return Guess{{QString("%1%2 %3 = %4;").arg(changes ? "" : "const ", type, name, value)},
                 !changes};
}

} // namespace

std::optional<Guess> guessAt(const QString& name, const Usage& usage) {
    const auto call = std::ranges::find(usage.calls(), name, &Call::callee);
    if (call != usage.calls().end()) {
        return guessFunction(*call, usage);
    }
    if (std::optional<Guess> guess = guessApiVariable(name, usage)) {
        return guess;
    }
    // A misspelt name of CUDA's is for the user to correct, and a namespace cannot be guessed.
    if (has(name, "^(cuda[A-Z]|__|(?i:(thread|block)idx)$)") ||
        has(usage.all(), wordPattern(name) + R"(\s*::)")) {
        return std::nullopt;
    }
    for (const auto guesser : {guessType, guessConfiguration, guessByteCount, guessArray}) {
        if (std::optional<Guess> guess = guesser(name, usage)) {
            return guess;
        }
    }
    // The members of a struct cannot be guessed.
    return has(usage.all(), wordPattern(name) + R"(\s*(\.|->|\[))") ? std::nullopt
                                                                    : guessNumber(name, usage);
}

} // namespace strideview::pasted

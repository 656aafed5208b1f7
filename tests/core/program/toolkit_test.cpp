// Strideview's header against NVIDIA's, where a CUDA 13 toolkit is installed. No GPU is needed.

#include "core/program/gaps.h"
#include "core/program/installation.h"
#include "tests/support/programs.h"

#include <QProcess>
#include <QRegularExpression>
#include <set>

namespace strideview::test {
namespace {

class Toolkit : public testing::Test {
protected:
    void SetUp() override {
        if (findNvcc().isEmpty() || !outputOf(findNvcc(), {"--version"}).contains("release 13.0")) {
            GTEST_SKIP() << "CUDA 13.0 is not installed";
        }
    }

    static QString outputOf(const QString& program, const QStringList& arguments) {
        QProcess process;
        process.start(program, arguments);
        process.waitForFinished(-1);
        EXPECT_EQ(process.exitCode(), 0) << process.readAllStandardError().toStdString();
        return QString::fromUtf8(process.readAllStandardOutput());
    }

    QString nvcc(const QString& text, const QStringList& more) {
        const std::string source = m_scratch.write("probe.cu", text.toStdString());
        return outputOf(findNvcc(), QStringList{"-std=c++17", "--extended-lambda", "-arch=sm_90",
                                                "-w", QString::fromStdString(source)} +
                                        more);
    }

    /// What the preprocessor makes of NVIDIA's own headers, with their macros' definitions.
    QString declarations() {
        static const QRegularExpression marker(R"re(^# \d+ "([^"]*)")re");
        static const QRegularExpression text(R"("[^"\n]*")");
        const QStringList lines = nvcc(headers, {"-E", "-Xcompiler", "-dD"}).split('\n');
        QString own;
        bool inToolkit = false;
        for (const QString& line : lines) {
            if (const QRegularExpressionMatch file = marker.match(line); file.hasMatch()) {
                inToolkit = file.captured(1).contains("cuda") &&
                            !file.captured(1).contains("/c++/") &&
                            !file.captured(1).endsWith(".hpp");
            } else if (inToolkit) {
                own += line + '\n';
            }
        }
        return own.remove(text);
    }

    static bool isGap(const QString& name) {
        return gapBehind("use of undeclared identifier '" + name.toStdString() + "'").has_value();
    }

    /// The first capture of each match, unless Strideview refuses that name as a gap of its own.
    static std::set<QString> namesIn(const QString& code, const char* pattern) {
        std::set<QString> names;
        for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(code)) {
            names.insert(match.captured(1));
        }
        std::erase_if(names, isGap);
        return names;
    }

    static constexpr const char* headers =
        "#include <cuComplex.h>\n#include <cuda_profiler_api.h>\n#include <math_constants.h>\n";
    Scratch m_scratch;
};

TEST_F(Toolkit, EachConstantHasNvidiasValueOrIsANamedGap) {
    const QString code = declarations();
    std::set<QString> constants = namesIn(code, R"(\b(cuda[A-Z]\w+)\s*=\s*[-\w(])");
    constants.merge(namesIn(code, R"(#define (cuda[A-Z]\w+|CUDART_(?!CB|DEVICE)\w+) +\S)"));
    ASSERT_GT(constants.size(), 300);

    // Some of the constants work only in device code with nvcc, unless they have these.
    QString program = R"(#include <cstdio>
        #ifndef __clang__
        #define __int_as_float(bits) __builtin_bit_cast(float, bits)
        #define __longlong_as_double(bits) __builtin_bit_cast(double, bits)
        #endif
        template <class T> void show(const char* name, T value) {
            unsigned long long bits = 0;
            memcpy(&bits, &value, sizeof value);
            printf("%s %zu %llx\n", name, sizeof value, bits);
        }
        )" + QString(headers) +
                      "int main() {\n";
    for (const QString& name : constants) {
        program += QString("show(\"%1\", %1);\n").arg(name);
    }
    program +=
        "for (int code = 0; code < 1000; ++code) puts(cudaGetErrorName((cudaError_t)code));\n}\n";

    const QString executable = QString::fromStdString(m_scratch.path("probe"));
    nvcc(program, {"-o", executable});
    const ProgramResult result = runProgram(requestFor(program.toStdString()));
    expectQuiet(result);
    const QStringList wanted = outputOf(executable, {}).split('\n');
    const QStringList found = QString::fromStdString(result.output).split('\n');
    ASSERT_EQ(found.size(), wanted.size());
    for (qsizetype line = 0; line < wanted.size(); ++line) {
        EXPECT_EQ(found[line].toStdString(), wanted[line].toStdString());
    }
}

TEST_F(Toolkit, EachNameAndOverloadBuildsOrIsANamedGap) {
    static const QRegularExpression attribute(R"(__attribute__\s*\((\((?:[^()]|(?1))*\))\))");
    static const QRegularExpression function(R"((\w+)\s*\(([^()]*)\)\s*(?:noexcept|throw|$))");
    static const QRegularExpression defaultValue(R"(=[^,]*)");
    // These serve the headers themselves, or are votes that no GPU of CUDA 13 can run.
    static const QRegularExpression internal(
        R"(^(__cuda\w+|__assert\w*|__pow_helper|__cmath_power|any|all|ballot|operator\w*)$|_ptsz$)");
    QString code = declarations();
    QString program = headers;
    for (const QString& name :
         namesIn(code, R"(\b((?:make_)?cuda(?!Version\b)[A-Z]\w+)\b(?<!_ptsz))")) {
        program += QString("#ifndef %1\nnamespace declared { using ::%1; }\n#endif\n").arg(name);
    }

    // Each function is called with the types of its parameters, from code that never runs.
    program += "template <class T> __host__ __device__ T some() { return *(T*)8; }\n";
    std::set<QString> signatures;
    std::array<QString, 2> calls;
    code.remove(QRegularExpression(R"(^#.*$)", QRegularExpression::MultilineOption));
    for (QString declaration : code.split(QRegularExpression("[;{}]"))) {
        const bool onHost = declaration.contains("cudaError_t") && declaration.contains("((host))");
        const bool onDevice = declaration.contains("((device))") && !declaration.contains("cuda");
        const QRegularExpressionMatch match = function.match(declaration.remove(attribute));
        const QString name = match.captured(1);
        const QString parameters = match.captured(2).remove(defaultValue).simplified();
        if ((!onHost && !onDevice) || !match.hasMatch() || declaration.contains("template") ||
            declaration.contains("long double") || parameters.contains("...") ||
            name.contains(internal) || isGap(name) ||
            std::ranges::any_of(parameters.split(QRegularExpression(R"(\W+)")), isGap) ||
            name == "cudaLaunchKernel" || declaration.contains(':') || declaration.contains("_U") ||
            !signatures.insert(name + "(" + parameters).second) {
            continue;
        }
        program +=
            QString("template <class... T> %1 void call%2(void (*)(T...)) { %3(some<T>()...); }\n")
                .arg(onHost ? "" : "__device__")
                .arg(signatures.size())
                .arg(name);
        calls.at(onHost ? 0 : 1) +=
            QString("call%1((void (*)(%2))0);\n").arg(signatures.size()).arg(parameters);
    }
    ASSERT_GT(signatures.size(), 800);
    program += "void host() {\n" + calls[0] + "}\n__global__ void kernel() {\n" + calls[1] +
               "}\nint main() {}\n";
    expectQuiet(runProgram(requestFor(program.toStdString())));
}

TEST_F(Toolkit, NvccBuildsTheTwinOfWhatIsWarnedOf) {
    const std::string cubin = m_scratch.path("probe.cubin");
    nvcc(sampleRequest("causes/nvcc.cu").text,
         {"-DFIXED", "-cubin", "-o", QString::fromStdString(cubin)});
    EXPECT_FALSE(contentsOf(cubin).empty());
}

} // namespace
} // namespace strideview::test

// Thrust, cuBLAS, cuFFT and cuRAND on the simulated device. The README of tests/programs gives the
// conventions of its folder "libraries".

#include "tests/support/programs.h"

#include <QRegularExpression>

namespace strideview::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;

std::vector<std::string> labelsOfSteps(const Trace& trace) {
    std::vector<std::string> labels;
    labels.reserve(trace.stepCount());
    for (std::size_t index = 0; index < trace.stepCount(); ++index) {
        labels.push_back(trace.step(index).label);
    }
    return labels;
}

const Block* deviceArrayNamed(const Trace& trace, std::string_view name) {
    for (std::size_t index = 0; index < trace.blockCount(); ++index) {
        if (const Block& block = trace.block(static_cast<BlockId>(index));
            block.name == name && block.onDevice()) {
            return &block;
        }
    }
    return nullptr;
}

/// The lines that start with a status. cuBLAS prints others of its own for a bad argument.
QStringList statusLinesOf(const std::string& output) {
    static const QRegularExpression status(R"(^\d+: )");
    return QString::fromStdString(output).split('\n').filter(status);
}

class CorrectLibraryProgram : public testing::TestWithParam<std::string> {};

TEST_P(CorrectLibraryProgram, IsQuietAndPrintsItsResults) {
    const ProgramRequest request = sampleRequest(GetParam());
    const ProgramResult result = runProgram(request);
    expectQuiet(result);
    EXPECT_THAT(result.notes, testing::IsEmpty());
    EXPECT_EQ(result.output, recordedOutput(GetParam()));
}

std::string libraryTestNameOf(const testing::TestParamInfo<std::string>& info) {
    return testNameOf({info.param.substr(info.param.find('/') + 1), info.index});
}

INSTANTIATE_TEST_SUITE_P(Libraries, CorrectLibraryProgram,
                         testing::ValuesIn(samplePrograms("libraries/clean")), libraryTestNameOf);

class LibraryMistakes : public testing::TestWithParam<std::string> {};

TEST_P(LibraryMistakes, AreEachFoundAtTheirLineWithTheirCause) {
    static const QRegularExpression mark(R"(// next: (\w+ [\w-]+): (.+))");
    static const QRegularExpression alone(R"(// alone: (\w+))");
    ProgramRequest request = sampleRequest(GetParam());
    request.keptBuild = std::make_shared<KeptBuild>();
    std::map<std::string, std::string> wanted;
    for (const QRegularExpressionMatch& match : mark.globalMatch(request.text)) {
        const qsizetype line = request.text.first(match.capturedStart()).count('\n') + 2;
        wanted[match.captured(1).toStdString() + " " + std::to_string(line)] =
            match.captured(2).toStdString();
    }
    std::vector<ProgramResult> runs{runProgram(request)};
    for (const QRegularExpressionMatch& match : alone.globalMatch(request.text)) {
        request.arguments = QStringList{match.captured(1)};
        runs.push_back(runProgram(request));
    }
    for (const ProgramResult& run : runs) {
        const std::vector<std::string> found = findingsOf(run);
        ASSERT_TRUE(run.trace) << testing::PrintToString(found);
        for (std::size_t index = 0; index < found.size(); ++index) {
            const Finding& finding = run.trace->findings().at(index).finding;
            const auto words = wanted.extract(found[index]);
            ASSERT_TRUE(words) << found[index] << ": " << finding.message;
            EXPECT_THAT(finding.title + "\n" + finding.message + "\n" + finding.why + "\n" +
                            finding.fix,
                        HasSubstr(words.mapped()));
        }
    }
    EXPECT_THAT(wanted, testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Libraries, LibraryMistakes,
                         testing::ValuesIn(samplePrograms("libraries/causes")), libraryTestNameOf);

TEST(Libraries, ReturnTheStatusesOfAGpu) {
    const std::string name = "libraries/causes/statuses.cu";
    EXPECT_EQ(statusLinesOf(runProgram(sampleRequest(name)).output).join('\n').toStdString(),
              statusLinesOf(recordedOutput(name)).join('\n').toStdString());
}

TEST(Libraries, MakeOneStepOfEachThrustCallAndNameItsVectors) {
    const ProgramResult result = runProgram(requestFor(R"(#include <cstdio>
#include <thrust/device_vector.h>
int main() {
    thrust::device_vector<float> tenths = std::vector<float>(200000, 0.1F);
    printf("%.1f", thrust::reduce(tenths.begin(), tenths.end()));
})"));
    expectQuiet(result);
    EXPECT_EQ(result.output, "20000.0") << "a long sum is as exact as a GPU's tree";
    ASSERT_TRUE(result.trace);
    const std::vector<std::string> labels = labelsOfSteps(*result.trace);
    EXPECT_THAT(labels, IsSupersetOf({"thrust::malloc, line 4", "thrust::copy, line 4"}));
    EXPECT_THAT(labels, Contains(HasSubstr("line 5")).Times(1));
    EXPECT_THAT(labels, Contains("thrust::reduce, line 5"));
    const Block* tenths = deviceArrayNamed(*result.trace, "tenths");
    ASSERT_NE(tenths, nullptr);
    EXPECT_EQ(tenths->shape.elements(), 200000);
}

TEST(Libraries, TakeAMatrixsShapeFromItsLeadingDimension) {
    const ProgramResult result = runProgram(requestFor(R"(#include <cublas_v2.h>
int main() {
    float *a, *c, one = 1, zero = 0;
    cudaMalloc(&a, 1024), cudaMalloc(&c, 160), cudaMemset(a, 0, 1024);
    cublasHandle_t blas;
    cublasCreate(&blas);
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 6, 5, 2, &one, a, 6, a, 2, &zero, c, 8);
    cudaDeviceReset();
})"));
    ASSERT_TRUE(result.trace);
    const Block* product = deviceArrayNamed(*result.trace, "c");
    ASSERT_NE(product, nullptr);
    EXPECT_EQ(product->shape, Shape::matrix(5, 8));
    EXPECT_THAT(product->shapeSource, HasSubstr("ldc of cublasSgemm on line 7"));
}

TEST(Libraries, SayWhenRandomNumbersAreNotAGpusAndKeepTheirDistribution) {
    const ProgramResult result = runProgram(requestFor(R"(#include <curand.h>
unsigned counts[40000];
int main() {
    curandGenerator_t generator;
    curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_MT19937);
    for (const double lambda : {3.0, 50.0}) {
        curandGeneratePoisson(generator, counts, 40000, lambda);
        double mean = 0, variance = 0;
        for (const unsigned count : counts) {
            mean += count / 40000.0, variance += (count - lambda) * (count - lambda) / 40000;
        }
        printf("%.1f %.1f ", mean / lambda, variance / lambda);
    }
})"));
    expectQuiet(result);
    EXPECT_EQ(result.output, "1.0 1.0 1.0 1.0 ");
    EXPECT_THAT(result.notes, Contains(HasSubstr("not those that a GPU gives")));
}

TEST(Libraries, AreNotLoadedByOtherPrograms) {
    const ProgramResult result = runProgram(requestFor(R"(int main() {
    FILE* maps = fopen("/proc/self/maps", "r");
    for (int letter; (letter = fgetc(maps)) != EOF;) putchar(letter);
})"));
    EXPECT_THAT(result.output, HasSubstr("libstrideview_simulator"));
    EXPECT_THAT(result.output,
                testing::Not(testing::ContainsRegex("libstrideview_libraries|blas|fftw")));
}

TEST(Libraries, MultiplyHalvesAndRefuseACapture) {
    const ProgramResult result = runProgram(requestFor(R"(#include <cublas_v2.h>
int main() {
    half *a, one = 1.0F, zero = 0.0F;
    cudaMallocManaged(&a, 4);
    a[0] = 1.5F;
    cublasHandle_t blas;
    cublasCreate(&blas);
    cublasHgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, a, 1, a, 1, &zero, a + 1, 1);
    cudaDeviceSynchronize();
    printf("%g", float(a[1])), fflush(stdout);
    cudaStream_t stream;
    cudaStreamCreate(&stream), cublasSetStream(blas, stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cublasHgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, a, 1, a, 1, &zero, a + 1, 1);
})"));
    EXPECT_EQ(result.output, "2.25") << testing::PrintToString(findingsOf(result));
    EXPECT_THAT(result.ending,
                HasSubstr(":14: the simulated device does not support capturing cublasHgemm"));
}

TEST(Libraries, RefuseWhatIsMissingByNameAndLine) {
    const std::array names{"cublasZgemm", "cublasSgetrfBatched", "cufftXtExec",
                           "curandStateSobol32", "CURAND_RNG_QUASI_DEFAULT"};
    std::string text =
        "#include <cublas_v2.h>\n#include <cufft.h>\n#include <curand_kernel.h>\nint main() {\n";
    for (const char* name : names) {
        text += std::string(name) + ";\n";
    }
    const ProgramResult result = runProgram(requestFor(text + "}\n"));
    ASSERT_EQ(result.diagnostics.size(), names.size());
    for (std::size_t index = 0; index < names.size(); ++index) {
        EXPECT_TRUE(result.diagnostics[index].unsupported);
        EXPECT_EQ(result.diagnostics[index].place.line, index + 5);
        EXPECT_THAT(result.diagnostics[index].message, HasSubstr(names.at(index)));
    }
}

} // namespace
} // namespace strideview::test

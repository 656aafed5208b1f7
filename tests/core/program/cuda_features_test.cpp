// Textures, half precision, graphs, and launches other than with <<< >>> from the host. The README
// of tests/programs/features gives the conventions of its programs.

#include "core/program/child_launch_text.h"
#include "tests/support/inspections.h"

#include <QRegularExpression>

namespace strideview::test {
namespace {

using testing::HasSubstr;

std::vector<std::string> correctFeaturePrograms() {
    std::vector<std::string> names = samplePrograms("features");
    std::erase_if(names,
                  [](const std::string& name) { return name.starts_with("features/mistakes"); });
    return names;
}

class FeatureProgram : public testing::TestWithParam<std::string> {};

TEST_P(FeatureProgram, IsQuietAndPrintsWhatIsOnRecord) {
    ProgramRequest request = sampleRequest(GetParam());
    request.limits.workers = 2;
    const ProgramResult result = runProgram(request);
    expectQuiet(result);
    EXPECT_EQ(result.output, recordedOutput(GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Programs, FeatureProgram, testing::ValuesIn(correctFeaturePrograms()),
                         testNameOf);

class FeatureMistakes : public testing::TestWithParam<std::string> {};

TEST_P(FeatureMistakes, AreEachFoundAtTheirLine) {
    static const QRegularExpression mark(R"(^ *// (\w+): ((?:error|warning) [\w-]+): (.+))");
    ProgramRequest request = sampleRequest("features/mistakes/" + GetParam() + ".cu");
    request.keptBuild = std::make_shared<KeptBuild>();
    expectQuiet(runProgram(request));
    const QStringList lines = request.text.split('\n');
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const QRegularExpressionMatch match = mark.match(lines[index]);
        if (!match.hasMatch()) {
            continue;
        }
        qsizetype code = index;
        while (lines.at(code).contains(mark)) {
            ++code;
        }
        SCOPED_TRACE(lines[index].toStdString());
        request.arguments = QStringList{match.captured(1)};
        const ProgramResult result = runProgram(request);
        EXPECT_THAT(findingsOf(result), testing::ElementsAre(match.captured(2).toStdString() + " " +
                                                             std::to_string(code + 1)));
        ASSERT_TRUE(result.trace);
        for (const auto& [step, finding] : result.trace->findings()) {
            EXPECT_THAT(finding.title + finding.message + finding.why + finding.onGpu + finding.fix,
                        HasSubstr(match.captured(3).toStdString()));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Programs, FeatureMistakes, testing::Values("textures", "launches"),
                         [](const auto& test) { return test.param; });

TEST(Textures, WhyLeadsFromABlendToTheTexelsOfItsLayer) {
    const Inspected run(sampleRequest("features/texture-stack.cu"));
    EXPECT_EQ(sourcesText(run.trace(), run.why("turned[1][5][7].x").answer),
              "Made from 4 cells of stack");
}

TEST(Textures, AReferenceIsAnsweredWithWhatReplacesIt) {
    const ProgramResult result = runProgram(requestFor("texture<float, 2> image;\nint main() {}"));
    ASSERT_FALSE(result.diagnostics.empty());
    EXPECT_THAT(result.diagnostics.front().message, HasSubstr("cudaCreateTextureObject"));
    EXPECT_FALSE(result.diagnostics.front().unsupported);
}

TEST(Graphs, ANodeRunsAsAStepAtTheLineOfItsCapture) {
    const Inspected run(sampleRequest("features/graphs.cu"));
    EXPECT_EQ(run.trace().step(run.stepOf(2)).place.value().line, lineWith(run.trace(), "join<<<"));
}

TEST(HalfPrecision, WhyShowsNumbersAndNotBits) {
    const Inspected run(requestFor(R"(#include <cuda_fp16.h>
        __global__ void square(half* cells) { cells[1] = cells[0] * cells[0]; }
        int main() {
            half* cells;
            cudaMallocManaged(&cells, 2 * sizeof(half));
            cells[0] = 1.5f;
            square<<<1, 1>>>(cells);
            cudaDeviceSynchronize();
        })"));
    const Explained cell = run.why("cells[1]");
    EXPECT_EQ(cell.value, "2.25");
    WhyTree tree(run.result.trace, cell.answer);
    EXPECT_THAT(rowsBelow(tree, {}), testing::Contains(HasSubstr("cells[0] = 1.5")));
}

TEST(ChildLaunches, OnlyThoseInDeviceCodeAreRewritten) {
    const QString kept =
        "#define D __device__\n// __global__\nvoid host() { k<<<1, 1>>>(); }\n"
        "__device__ int cell;\nvoid other() { k<<<1, 1>>>([] __device__ () {}); }\n";
    EXPECT_EQ(withChildLaunchesAsCalls(
                  kept + "__global__ void p() { if (a < b) n::k<T<2>> <<<a >> 1, 2>>>(\"}\"); }"),
              kept + "__global__ void p() { if (a < b) $K<n::k<T<2>> >(a >> 1, 2)(\"}\"); }");
}

} // namespace
} // namespace strideview::test

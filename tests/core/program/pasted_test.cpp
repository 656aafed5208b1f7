// The advice on pasted code, for which the compiler is asked.

#include "core/program/pasted/advice.h"
#include "tests/support/programs.h"

#include <map>

namespace strideview::test {
namespace {

PasteAdvice adviceOn(const std::string& text, PastedAs meaning = PastedAs::Program) {
    const ProgramRequest request = requestFor(text);
    const ProgramResult result = runProgram(request);
    EXPECT_EQ(result.outcome, Outcome::NotCompiled) << text;
    return adviseOnPaste(request, result.diagnostics, meaning);
}

std::vector<std::string> kindsOfHints(const PasteAdvice& advice) {
    std::vector<std::string> kinds;
    std::ranges::transform(advice.hints, std::back_inserter(kinds), &PasteHint::kind);
    return kinds;
}

class PastedFragment : public testing::TestWithParam<std::string> {};

TEST_P(PastedFragment, BecomesAProgramThatRunsWithoutFindings) {
    // Guessed inputs count from 0 to 9 and start again. A side is 64, and a length 1,024.
    const std::map<std::string, std::string> outputs{
        {"constant-memory", "14"}, {"missing-kernel", "9"},       {"pitched", "10"},
        {"goto-error", "3"},       {"row-pointers", "5"},         {"std-vector", "9"},
        {"streams", "4"},          {"struct-and-helper", "-3.5"}, {"sum-from-a-blog", "4595"},
        {"tiled-transpose", "4"},  {"timed-saxpy", "13.5"},       {"two-subscripts", "-30"},
        {"vector-add", "14"}};
    const PasteAdvice advice = adviceOn(contentsOf(sampleFile("programs/" + GetParam())));
    EXPECT_TRUE(advice.addsMain);
    EXPECT_EQ(kindsOfHints(advice).back(), "undeclared-names");
    const std::string source = advice.source.value_or("").toStdString();
    const ProgramResult result = runProgram(requestFor(source));
    expectQuiet(result);
    EXPECT_EQ(result.output, outputs.at(std::filesystem::path(GetParam()).stem()) + "\n") << source;
}

INSTANTIATE_TEST_SUITE_P(Forums, PastedFragment,
                         testing::ValuesIn(samplePrograms("pasted/fragments", ".txt")), testNameOf);

TEST(Pasted, EachCopyOfOneProgramIsCleanedToTheSameText) {
    const std::string folder = sampleFile("programs/pasted/leftovers/");
    for (const auto& [name, kind, line] : {std::tuple("code-fence", "code-fences", 1U),
                                           {"curly-quotes", "curly-quotes", 10U},
                                           {"line-numbers", "line-numbers", 1U},
                                           {"long-dash", "long-dashes", 10U},
                                           {"zero-width-space", "invisible-characters", 11U}}) {
        const PasteAdvice advice = adviceOn(contentsOf(folder + name + ".txt"));
        ASSERT_THAT(kindsOfHints(advice), testing::ElementsAre(kind));
        EXPECT_EQ(advice.hints.front().line, line);
        EXPECT_EQ(advice.source.value_or("").toStdString(), contentsOf(folder + "clean.txt"));
    }
}

TEST(Pasted, AnOrdinaryErrorGetsNoHint) {
    for (const char* text :
         {"int main() { return N; }", "int main() {\n\u00a0\u00a0int a = 1\n}",
          "#if 0\n```\n#endif\nint main() { retrun 0; }", "int main() {}\nputs(\"\");\n}",
          "__global__ void k() {}\nint mian() { k<<<1, 1>>>(); }", ""}) {
        const PasteAdvice advice = adviceOn(text);
        EXPECT_THAT(kindsOfHints(advice), testing::IsEmpty()) << text;
        EXPECT_FALSE(advice.source);
    }
}

TEST(Pasted, KernelsAreCleanedAndGetNoMain) {
    const std::string kernel = "__global__ void k(int* p) { *p = 2 – 1; }\n";
    const PasteAdvice asProgram = adviceOn(kernel);
    ASSERT_THAT(kindsOfHints(asProgram), testing::ElementsAre("long-dashes", "bare-kernels"));
    EXPECT_THAT(asProgram.hints.back().message,
                testing::HasSubstr("strideview run MATRIX --kernel /nonexistent/test.cu"));
    const PasteAdvice asKernels = adviceOn(kernel, PastedAs::Kernels);
    EXPECT_THAT(kindsOfHints(asKernels), testing::ElementsAre("long-dashes"));
    EXPECT_EQ(asKernels.source, "__global__ void k(int* p) { *p = 2 - 1; }\n");
    EXPECT_THAT(kindsOfHints(adviceOn("int i = threadIdx.x;\nout[i] = in[i];")),
                testing::ElementsAre("kernel-body"));
}

TEST(Pasted, WhatCannotBeGuessedIsLeftAsAnError) {
    const PasteAdvice advice = adviceOn("cudaMaloc(&d, settings.bytes);\n");
    ASSERT_EQ(kindsOfHints(advice).back(), "still-fails");
    EXPECT_THAT(advice.source.value_or("").toStdString(),
                testing::Not(testing::ContainsRegex("(cudaMaloc|settings).*guess")));
}

} // namespace
} // namespace strideview::test

#include "tests/support/programs.h"

#include <fmt/core.h>
#include <thread>

namespace strideview::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Makes a mistake on line 3, which must survive whatever line 4 does.
ProgramRequest afterAMistake(const std::string& body, const std::string& before = "") {
    return requestFor("#include <unistd.h>\n" + before +
                      " int main() { int* d; cudaMalloc(&d, 4); int h[2] = {};\n"
                      "cudaMemcpy(d, h, 8, cudaMemcpyHostToDevice);\n" +
                      body + "\n}");
}

void expectEnding(const ProgramResult& result, Outcome outcome,
                  const std::vector<std::string>& words) {
    EXPECT_EQ(result.outcome, outcome);
    EXPECT_FALSE(result.exitStatus);
    for (const std::string& word : words) {
        EXPECT_THAT(result.ending, HasSubstr(word));
    }
    ASSERT_THAT(findingsOf(result), ElementsAre("error copy-overrun 3"));
    EXPECT_FALSE(result.trace->cutShort());
    EXPECT_THAT(result.trace->step(result.trace->stepCount() - 1).note, HasSubstr(words.front()));
}

void expectEnding(const ProgramRequest& request, Outcome outcome,
                  const std::vector<std::string>& words) {
    expectEnding(runProgram(request), outcome, words);
}

TEST(Limits, AnEndlessRunEndsAtTheTimeLimitAndNamesItsLine) {
    for (const auto& [body, before, line] : std::vector<std::array<const char*, 3>>{
             {"for (;;) {}", "", "test.cu:4"},
             {"sleep(1000);", "", "test.cu:4"},
             {"k<<<1, 64>>>();", "__global__ void k() { for (;;) {} }", "test.cu:2"},
             {"k<<<1, 64>>>();",
              "__device__ volatile int go; __global__ void k() { while (!go) {} }", "test.cu:2"},
             {"signal(SIGTERM, SIG_IGN); for (;;) {}",
              "extern \"C\" void* signal(int, long); enum { SIGTERM = 15, SIG_IGN = 1 };",
              "time limit"}}) {
        SCOPED_TRACE(body);
        ProgramRequest request = afterAMistake(body, before);
        // On a loaded machine the program may need longer to reach its loop.
        ProgramResult result;
        for (const double seconds : {0.5, 4.0, 30.0}) {
            request.limits.seconds = seconds;
            result = runProgram(request);
            if (result.ending.find(line) != std::string::npos && !findingsOf(result).empty()) {
                break;
            }
        }
        expectEnding(
            result, Outcome::Stopped,
            {fmt::format("time limit of {} s", request.limits.seconds), "--time-limit", line});
    }
}

TEST(Limits, EndlessOutputIsCutOff) {
    for (const auto& [body, before] : std::map<std::string, std::string>{
             {"for (;;) puts(\"again\");", ""},
             {"for (;;) fputs(\"again\", stderr);", ""},
             {"k<<<1, 1>>>();", "__global__ void k() { for (;;) printf(\"again\"); }"}}) {
        ProgramRequest request = afterAMistake(body, before);
        request.limits.outputBytes = 1000;
        const ProgramResult result = runProgram(request);
        expectEnding(result, Outcome::Stopped, {"output passed the limit"});
        EXPECT_EQ(result.output.size() + result.errorOutput.size(), 1000);
    }
}

TEST(Limits, HugeAllocationsEndAtTheMemoryLimit) {
    for (const char* body : {"malloc(1ul << 40);", "cudaMalloc(&d, 1ul << 34);",
                             "for (;;) memset(new char[1 << 20], 1, 1 << 20);",
                             "static char big[1 << 30]; for (;;) memset(big, 1, sizeof big);"}) {
        SCOPED_TRACE(body);
        ProgramRequest request = afterAMistake(body);
        request.limits.memoryBytes = std::size_t{256} << 20;
        expectEnding(request, Outcome::Stopped, {"memory limit of 256", "smaller sizes"});
    }
}

TEST(Limits, EndlessCallsEndAtTheTraceLimit) {
    ProgramRequest request = afterAMistake("for (;;) cudaMemset(d, 0, 4);");
    request.limits.traceBytes = std::size_t{1} << 20;
    expectEnding(request, Outcome::Stopped, {"trace passed its limit"});
}

TEST(Limits, ACrashIsNamed) {
    expectEnding(afterAMistake("return f(0);", "int f(int n) { return f(n + 1) + 1; }"),
                 Outcome::Crashed, {"overflowed", "test.cu:2"});
    expectEnding(afterAMistake("f();", "void f() { float big[4096][4096]; big[0][0] = 1; }"),
                 Outcome::Crashed, {"overflowed"});
    expectEnding(
        afterAMistake(
            "k<<<1, 1>>>();",
            "__device__ int f(int n) { return f(n + 1) + 1; } __global__ void k() { f(0); }"),
        Outcome::Crashed, {"kernel's thread overflowed"});
    expectEnding(afterAMistake("return 1 / h[0];"), Outcome::Crashed,
                 {"divided by zero", "test.cu:4"});
    expectEnding(afterAMistake("throw 1;"), Outcome::Crashed, {"aborted", "test.cu:4"});
}

TEST(Limits, StopKeepsTheStepsSoFar) {
    const Scratch scratch;
    ProgramRequest request = afterAMistake("fclose(fopen(\"begun\", \"w\")); for (;;) {}");
    request.workingFolder = QString::fromStdString(scratch.path(""));
    request.limits.seconds = 1000;
    const std::jthread stopper([&](const std::stop_token& over) {
        while (scratch.fileCount() == 0 && !over.stop_requested()) {
            std::this_thread::yield();
        }
        *request.stop = true;
    });
    expectEnding(request, Outcome::Stopped, {"on request"});
}

TEST(Limits, CancellingThrows) {
    EXPECT_THROW(runProgram(afterAMistake("for (;;) {}"), Progress([](double) { return false; })),
                 Cancelled);
}

} // namespace
} // namespace strideview::test

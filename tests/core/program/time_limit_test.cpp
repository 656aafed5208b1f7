#include "core/device/gpu.h"
#include "core/program/descriptor.h"
#include "core/program/time_limit.h"
#include "tests/support/programs.h"

#include <fcntl.h>

namespace strideview::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// While this object lives, standard input is a pipe that stays open and delivers nothing.
class SilentInput {
public:
    SilentInput() {
        std::array<int, 2> ends{};
        EXPECT_EQ(pipe2(ends.data(), O_CLOEXEC), 0);
        const Descriptor reading(ends[0]);
        m_writing = Descriptor(ends[1]);
        dup2(reading.number(), STDIN_FILENO);
    }
    SilentInput(const SilentInput&) = delete;
    SilentInput& operator=(const SilentInput&) = delete;
    ~SilentInput() { dup2(m_before.number(), STDIN_FILENO); }

private:
    Descriptor m_before{dup(STDIN_FILENO)};
    Descriptor m_writing;
};

/// Runs `body` until the time limit, with a silent standard input. On a loaded machine a program
/// may not reach its wait in time, so the limit grows until the ending has the expected words.
std::string endingOf(const std::string& body, const std::string& expected, bool onGpu = false) {
    const SilentInput input;
    ProgramRequest request = requestFor("#include <iostream>\n#include <thread>\n#include "
                                        "<unistd.h>\nint main() { int n = 0;\n" +
                                        body + "}");
    request.input.reset();
    request.onGpu = onGpu;
    std::string ending;
    for (const double seconds : {0.5, 4.0, 30.0}) {
        request.limits.seconds = seconds;
        ending = runProgram(request).ending;
        if (ending.find(expected) != std::string::npos) {
            break;
        }
    }
    EXPECT_THAT(ending, AllOf(HasSubstr(expected), HasSubstr("--time-limit"))) << body;
    return ending;
}

TEST(TimeLimit, AProgramThatWaitsForInputIsToldSo) {
    for (const char* body :
         {R"(scanf("%d", &n);)", "std::cin >> n;", R"(fgetc(fopen("/dev/stdin", "r"));)",
          "std::thread([] { getchar(); }).join();"}) {
        EXPECT_THAT(endingOf(body, "waited for input"), Not(HasSubstr("loop")));
    }
}

TEST(TimeLimit, AWaitIsAlsoRecognisedOnARealGpu) {
    if (surveyGpus().gpus.empty()) {
        GTEST_SKIP() << surveyGpus().obstacle;
    }
    // The first call starts the threads of NVIDIA's runtime.
    EXPECT_THAT(endingOf("cudaFree(nullptr); std::cin >> n;", "waited for input", true),
                Not(HasSubstr("loop")));
    EXPECT_THAT(endingOf("cudaFree(nullptr); sleep(1000);", "asleep or blocked", true),
                Not(HasSubstr("loop")));
}

TEST(TimeLimit, AProgramThatSleepsOrBlocksIsNoEndlessLoop) {
    for (const char* body : {"sleep(1000);", "for (;;) usleep(200000);",
                             "int ends[2]; pipe(ends); read(ends[0], &n, 1);"}) {
        EXPECT_THAT(endingOf(body, "asleep or blocked"), Not(HasSubstr("loop")));
    }
}

TEST(TimeLimit, ALoopIsNoWaitEvenIfAnotherThreadReads) {
    EXPECT_THAT(endingOf("std::thread reader([] { getchar(); }); for (;;) {}", "endless loop"),
                Not(HasSubstr("input")));
}

/// The same for a kernel, which starts on line 2 and is launched on line 3.
std::string kernelEndingOf(const std::string& kernel, const std::string& launch,
                           const std::string& expected, unsigned workers = 0) {
    ProgramRequest request = requestFor("__device__ volatile int flag; __device__ int count;\n"
                                        "__global__ void k() {" +
                                        kernel + "}\nint main() { k<<<" + launch + ">>>(); }");
    request.limits.workers = workers;
    std::string ending;
    for (const double seconds : {0.5, 4.0, 30.0}) {
        request.limits.seconds = seconds;
        ending = runProgram(request).ending;
        if (ending.find(expected) != std::string::npos) {
            break;
        }
    }
    EXPECT_THAT(ending, AllOf(HasSubstr(expected), HasSubstr("--time-limit"))) << kernel;
    return ending;
}

TEST(TimeLimit, ASlowKernelSaysHowFarItCame) {
    for (const unsigned workers : {1U, 2U}) {
        EXPECT_THAT(
            kernelEndingOf("while (blockIdx.x == 4095) {}", "4096, 64",
                           "in the kernel k at test.cu:2, with 4,095 of 4,096 blocks of its "
                           "launch on line 3 done",
                           workers),
            AllOf(HasSubstr("smaller sizes"), Not(HasSubstr("wait for each other"))));
    }
}

TEST(TimeLimit, BlocksThatWaitForEachOtherAreToldSo) {
    for (const char* kernel :
         {"if (blockIdx.x == 3) flag = 1; while (flag == 0) {}",
          "if (threadIdx.x == 0) { atomicAdd(&count, 1); while (atomicAdd(&count, 0) < 4) {} } "
          "__syncthreads();"}) {
        EXPECT_THAT(kernelEndingOf(kernel, "4, 64", "wait for each other"),
                    HasSubstr("0 of 4 blocks"));
    }
}

TEST(TimeLimit, ABusyKernelIsNotSaidToWaitForOtherBlocks) {
    for (const auto& [kernel, launch] : std::map<std::string, std::string>{
             {"while (atomicAdd(&count, 2) != 1) {}", "4, 64"},
             {"for (;;) atomicMax(&count, 0);", "4, 64"},
             {"__shared__ volatile int own; own = 0; while (own == 0) {}", "4, 1"},
             {"while (flag == 0) {}", "1, 64"}}) {
        EXPECT_THAT(kernelEndingOf(kernel, launch, "in the kernel k"),
                    Not(HasSubstr("wait for each other")));
    }
}

TEST(TimeLimit, TheAdviceFitsWhatTheProgramWasDoing) {
    using channel::Activity;
    ProgramRequest request;
    const auto advice = [&](ProcessState state, std::optional<Activity> activity) {
        return timeLimitAdvice(request, state, activity);
    };
    EXPECT_THAT(
        advice(ProcessState::Running, Activity::Kernel),
        AllOf(HasSubstr("smaller sizes"), HasSubstr("--time-limit"), HasSubstr("simulated")));
    EXPECT_THAT(advice(ProcessState::Running, Activity::BlocksWaiting),
                AllOf(HasSubstr("wait for each other"), HasSubstr("second launch"),
                      Not(HasSubstr("smaller sizes"))));

    request.onGpu = true;
    EXPECT_THAT(advice(ProcessState::Blocked, std::nullopt), HasSubstr("in a kernel"));
    EXPECT_THAT(advice(ProcessState::Blocked, Activity::HostCode), HasSubstr("asleep"));
    EXPECT_THAT(advice(ProcessState::ReadingInput, std::nullopt), HasSubstr("waited for input"));

    request.timeLimitControl = "the dial";
    EXPECT_THAT(advice(ProcessState::Running, Activity::HostCode),
                AllOf(HasSubstr("the dial"), Not(HasSubstr("--time-limit"))));
    request.timeLimitControl = "";
    EXPECT_THAT(advice(ProcessState::Running, Activity::HostCode), Not(HasSubstr("raise")));
}

TEST(LiveOutput, APromptIsShownWhileTheProgramWaits) {
    for (const char* body :
         {R"(printf("n? "); scanf("%d", &n);)", R"(std::cout << "n? "; std::cin >> n;)"}) {
        const SilentInput input;
        ProgramRequest request =
            requestFor(std::string("#include <iostream>\nint main() { int n;") + body + "}");
        request.input.reset();
        request.limits.seconds = 60;
        std::string shown;
        request.showOutput = [&](OutputStream, std::string_view text) {
            shown += text;
            *request.stop = true;
        };
        const ProgramResult result = runProgram(request);
        EXPECT_THAT(result.ending, HasSubstr("on request")) << body;
        EXPECT_EQ(shown, "n? ");
        EXPECT_EQ(result.output, "n? ");
    }
}

} // namespace
} // namespace strideview::test

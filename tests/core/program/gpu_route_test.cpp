// The same programs on a real GPU. Where its machine has no clang, set STRIDEVIEW_SIMULATED_TRACES
// to a folder and run these tests first on a machine that has: they keep their traces there.

#include "core/device/gpu.h"
#include "tests/support/programs.h"

#include <fmt/core.h>

namespace strideview::test {
namespace {

std::shared_ptr<const Trace> simulatedTrace(const std::string& name) {
    const char* folder = std::getenv("STRIDEVIEW_SIMULATED_TRACES");
    if (folder == nullptr) {
        return runProgram(sampleRequest(name)).trace;
    }
    const std::filesystem::path path =
        folder / std::filesystem::path(name).filename().replace_extension("svt");
    if (!std::filesystem::exists(path)) {
        const std::shared_ptr<const Trace> trace = runProgram(sampleRequest(name)).trace;
        std::string bytes(trace->file().size(), '\0');
        EXPECT_TRUE(trace->file().read(0, std::as_writable_bytes(std::span(bytes))));
        std::ofstream(path, std::ios::binary) << bytes;
    }
    return std::make_shared<const Trace>(path);
}

/// Each CUDA call with its line, its size and its result.
std::vector<std::string> cudaCallsOf(const Trace& trace) {
    std::vector<std::string> calls;
    for (std::size_t index = 0; index < trace.stepCount(); ++index) {
        const Step step = trace.step(index);
        if (!step.function.starts_with("cuda") && step.kind != CallKind::Launch) {
            continue;
        }
        const bool allocates = step.kind == CallKind::Allocate && !step.allocations.empty();
        // A static destructor may run after the real runtime has shut down.
        constexpr Status unloading{4};
        calls.push_back(fmt::format(
            "line {}: {} of {} bytes gives {}", step.place.value_or(SourcePlace()).line,
            step.function,
            step.transfer ? step.transfer->to.packedBytes()
            : allocates   ? step.allocations.front().bytes
                          : 0,
            static_cast<int>(step.status == unloading ? Status::Success : step.status)));
    }
    return calls;
}

ProgramResult runOnGpu(ProgramRequest request) {
    request.onGpu = true;
    return runProgram(request);
}

class OnGpu : public testing::Test {
protected:
    void SetUp() override {
        if (surveyGpus().gpus.empty()) {
            GTEST_SKIP() << surveyGpus().obstacle;
        }
    }
};

class BothRoutes : public testing::TestWithParam<std::string> {};

TEST_P(BothRoutes, MakeTheSameCallsAndPrintTheSame) {
    if (surveyGpus().gpus.empty()) {
        if (std::getenv("STRIDEVIEW_SIMULATED_TRACES") != nullptr) {
            simulatedTrace(GetParam());
        }
        GTEST_SKIP() << surveyGpus().obstacle;
    }
    const ProgramResult result = runOnGpu(sampleRequest(GetParam()));
    expectQuiet(result);
    EXPECT_EQ(result.output, recordedOutput(GetParam()));
    ASSERT_TRUE(result.trace);
    EXPECT_FALSE(result.trace->header().simulated);
    EXPECT_EQ(cudaCallsOf(*result.trace), cudaCallsOf(*simulatedTrace(GetParam())));
}

INSTANTIATE_TEST_SUITE_P(Programs, BothRoutes, testing::ValuesIn(correctPrograms()), testNameOf);

TEST_F(OnGpu, MistakesInCallsAreNamedAndTheOtherChecksAreSaidToBeMissing) {
    for (const auto& [name, finding] :
         std::map<std::string, std::string>{{"batch-trace", "error device-touches-host 28"},
                                            {"complex-planes", "error host-touches-device 28"},
                                            {"square-marks", "error table-as-data 25"},
                                            {"times-table", "error table-as-data 23"},
                                            {"point-norms", "error copy-overrun 13"},
                                            {"matrix-add", "error copy-direction 30"},
                                            {"scale-lanes", "error partial-pointer 25"},
                                            {"threshold-image", "error pitch-mismatch 25"},
                                            {"ramp-surface", "error bad-free 8"}}) {
        const ProgramResult result = runOnGpu(sampleRequest("pairs/" + name + ".broken.cu"));
        EXPECT_THAT(findingsOf(result), testing::Contains(finding))
            << name << ": " << result.ending;
        EXPECT_THAT(result.notes, testing::Contains(testing::HasSubstr("were not checked")));
    }
}

TEST_F(OnGpu, AKernelsResultIsReadBackUnderItsName) {
    const ProgramResult result = runOnGpu(requestFor(R"(
        __global__ void squares(int* out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }
        int main() { int* d_out; cudaMalloc(&d_out, 16); squares<<<1, 4>>>(d_out); cudaFree(d_out); })"));
    expectQuiet(result);
    ASSERT_TRUE(result.trace);
    const Trace& trace = *result.trace;
    EXPECT_EQ(trace.block(BlockId{0}).name, "d_out");
    EXPECT_TRUE(trace.read(BlockId{0}, 0, 16, {0}).all(ByteState::NeverWritten));
    EXPECT_EQ(trace.read(BlockId{0}, 12, 1, {1}).bytes.front(), std::byte{9});
}

TEST_F(OnGpu, ACompileErrorHasItsLineWhateverTheFileIsCalled) {
    const ProgramResult result = runOnGpu(
        requestFor("int main() {\n  return missing;\n}\n", "/nonexistent/my $(odd) name.cu"));
    ASSERT_EQ(result.diagnostics.size(), 1);
    EXPECT_EQ(result.diagnostics.front().place, (SourcePlace{"my $(odd) name.cu", 2}));
}

TEST(WithoutGpu, TheGpuRouteIsRefusedWithTheReason) {
    if (!surveyGpus().gpus.empty()) {
        GTEST_SKIP() << "there is a GPU";
    }
    EXPECT_THAT(refusal([] { runOnGpu(requestFor("int main() {}")); }),
                testing::HasSubstr(surveyGpus().obstacle));
}

} // namespace
} // namespace strideview::test

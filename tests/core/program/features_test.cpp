// What docs/programs.md lists that no program in tests/programs/clean can show: code that nvcc no
// longer builds, kernels that fail, answers that differ from a GPU's, and features that are
// refused.

#include "tests/support/programs.h"

namespace strideview::test {
namespace {

TEST(Features, TheShufflesAndVotesOfOldCodeWork) {
    const ProgramResult result = runProgram(requestFor(R"(
        __global__ void probe() {
            const int t = threadIdx.x;
            const int moved[] = {__shfl(t, 9), __shfl_up(t, 2), __shfl_down(t, 2), __shfl_xor(t, 1),
                                 __shfl(t, 1, 4)};
            const unsigned odd = __ballot(t % 2);
            const int votes[] = {__any(t == 7), __any(t > 40), __all(t < 40), __all(t > 0)};
            if (t == 5) {
                printf("%d %d %d %d %d, ", moved[0], moved[1], moved[2], moved[3], moved[4]);
                printf("%x, %d %d %d %d", odd, votes[0], votes[1], votes[2], votes[3]);
            }
        }
        int main() { probe<<<1, 32>>>(); cudaThreadSynchronize(); })"));
    expectQuiet(result);
    EXPECT_EQ(result.output, "9 3 7 4 5, aaaaaaaa, 1 0 1 0");
    EXPECT_THAT(result.notes, testing::Contains(testing::HasSubstr("no longer has __shfl_up")));
}

TEST(Features, TheHintsOfOldCodeSucceed) {
    const ProgramResult result = runProgram(requestFor(R"(
        int main() {
            int* p;
            cudaMallocManaged(&p, 4);
            printf("%d ", cudaMemAdvise(p, 4, cudaMemAdviseSetReadMostly, 0));
            printf("%d ", cudaMemPrefetchAsync(p, 4, cudaCpuDeviceId));
            printf("%d ", cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeEightByte));
            printf("%d", cudaThreadExit());
        })"));
    expectQuiet(result);
    EXPECT_EQ(result.output, "0 0 0 0");
}

// Toolkits before CUDA 13 lack these, so they are not among the programs that a GPU runs too.
TEST(Features, TheWideVectorsOfCuda13HaveTheAlignmentsInTheirNames) {
    const ProgramResult result = runProgram(requestFor(R"(
        template <class T>
        __device__ void show(T v) { printf("%d/%d %g, ", (int)sizeof v, (int)alignof(T), 1.0 * v.w); }
        __global__ void probe() {
            show(make_double4_16a(0, 0, 0, 0.5));
            show(make_double4_32a(0, 0, 0, 1.5));
            show(make_long4_32a(0, 0, 0, -2));
            show(make_ulonglong4_16a(0, 0, 0, 3));
        }
        int main() { probe<<<1, 1>>>(); cudaDeviceSynchronize(); })"));
    expectQuiet(result);
    EXPECT_EQ(result.output, "32/16 0.5, 32/32 1.5, 32/32 -2, 32/16 3, ");
}

TEST(Features, AFailedAssertOrATrapIsStickyAndAResetDoesNotHelp) {
    ProgramRequest request = requestFor(R"(
        __global__ void asserts(int n) { assert(threadIdx.x < n); }
        __global__ void traps() { __trap(); }
        int main(int, char** words) {
            const int n = atoi(words[1]);
            n == 0 ? traps<<<1, 1>>>() : asserts<<<1, 4>>>(n);
            printf("%s ", cudaGetErrorName(cudaDeviceSynchronize()));
            printf("%s ", cudaGetErrorName(cudaDeviceSynchronize()));
            cudaDeviceReset();
            printf("%s", cudaGetErrorName(cudaDeviceSynchronize()));
        })");
    request.keptBuild = std::make_shared<KeptBuild>();
    const auto runWith = [&request](const char* argument) {
        request.arguments = QStringList{argument};
        return runProgram(request);
    };
    const ProgramResult asserted = runWith("3");
    EXPECT_EQ(asserted.output, "cudaErrorAssert cudaErrorAssert cudaErrorDevicesUnavailable");
    EXPECT_THAT(asserted.errorOutput,
                testing::HasSubstr("thread: [3,0,0] Assertion `threadIdx.x < n` failed."));
    EXPECT_EQ(runWith("0").output,
              "cudaErrorLaunchFailure cudaErrorLaunchFailure cudaErrorDevicesUnavailable");
    EXPECT_EQ(runWith("4").output, "cudaSuccess cudaSuccess cudaSuccess");
}

TEST(Features, TheDeviceHasAQuarterOfTheMemoryLimit) {
    ProgramRequest request = requestFor(R"(
        int main() {
            size_t before, after, total;
            void* p;
            cudaMemGetInfo(&before, &total);
            cudaMalloc(&p, 1);
            cudaMemGetInfo(&after, &total);
            printf("%zu MiB, %zu bytes used", total >> 20, before - after);
            cudaFree(p);
        })");
    request.limits.memoryBytes = std::size_t{512} << 20;
    const ProgramResult result = runProgram(request);
    expectQuiet(result);
    EXPECT_EQ(result.output, "128 MiB, 512 bytes used");
}

// Building.AFeatureThatIsLackingIsNamedAsTheToolsOwnGap has the other refused features.
TEST(Features, LibrariesTheDriverApiAndNvccsLeniencesAreRefusedByName) {
    for (const auto& [text, name] : std::map<std::string, std::string>{
             {"#include <cub/cub.cuh>", "cub/cub.cuh"},
             {"#include <cusolverDn.h>", "cusolverDn.h"},
             {"__global__ void k(__nv_fp8_e4m3* p) {}", "__nv_fp8_e4m3"},
             {"void f() { cuInit(0); }", "the driver API"},
             {"void* f(void* p) { return p + 1; }", "arithmetic on a void*"},
             {"void f(int n) { int v[n] = {1}; }", "length is a variable"},
             {"struct S { int n; __device__ S() : n(1) {} }; "
              "__global__ void k() { __shared__ S s; }",
              "constructor sets members"},
             {"__global__ void k() { cooperative_groups::tiled_partition<64>("
              "cooperative_groups::this_thread_block()); }",
              "tiles of more than 32"}}) {
        SCOPED_TRACE(text);
        const ProgramResult result =
            runProgram(requestFor("#include <cooperative_groups.h>\n" + text + "\nint main() {}"));
        ASSERT_EQ(result.diagnostics.size(), 1) << testing::PrintToString(findingsOf(result));
        EXPECT_TRUE(result.diagnostics.front().unsupported);
        EXPECT_THAT(result.diagnostics.front().message, testing::HasSubstr(name));
        EXPECT_EQ(result.diagnostics.front().place.line, 2);
    }
}

} // namespace
} // namespace strideview::test

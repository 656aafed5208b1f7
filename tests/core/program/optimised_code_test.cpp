// Optimising a program, and inlining its checks, changes neither what it does nor what is found.

#include "tests/support/programs.h"

#include <fmt/core.h>

namespace strideview::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(OptimisedHostCode, StillDividesByZeroAndShiftsAsTheProcessorDoes) {
    const ProgramResult result = runProgram(requestFor(R"(#include <cstdio>
        int main() {
            int zero = 0, wide = 33, sum = 0;
            for (int i = 0; i < 3; ++i) sum += 1 << wide;
            printf("%d", sum);
            return sum / zero;
        })"));
    EXPECT_EQ(result.output, "6");
#if defined(__x86_64__)
    EXPECT_THAT(result.ending, HasSubstr("test.cu:6: an integer was divided by zero"));
#endif
}

TEST(OptimisedHostCode, SeesAPlainFlagThatAnotherThreadSets) {
    const ProgramResult result = runProgram(requestFor(R"(#include <thread>
        bool done = false;
        int main() {
            int* values = new int[100000];
            for (int i = 0; i < 100000; ++i) values[i] = i;
            std::thread other([&] { for (int i = 0; i < 100000; ++i) values[i] *= 2; done = true; });
            while (!done) {}
            other.join();
            printf("%d", values[99999]);
            delete[] values;
        })"));
    expectQuiet(result);
    EXPECT_EQ(result.output, "199998");
}

TEST(OptimisedHostCode, FindsAMistakeInALaterRoundOfALoop) {
    for (const auto& [loop, finding] : std::map<std::string, std::string>{
             {"for (int i = 0; i <= n; ++i) sum += v[i];", "error out-of-bounds 5"},
             {"for (int i = 0; i <= n; ++i) p[i] = i;", "error out-of-bounds 5"},
             {"for (int i = 0; i < n; ++i) { p[i] = 1; if (i == n - 2) delete[] p; }",
              "error use-after-free 5"},
             {"for (int i = 0; i < n; ++i) { m[i] = 0; if (i == n - 2) k<<<1, 1>>>(m + n - 1); }",
              "error missing-sync 5"},
             {"for (int i = 0; i < n - 1; ++i) m[i] = 0; for (int i = 0; i < n; ++i) sum += m[i];",
              "warning uninitialised 5"}}) {
        EXPECT_THAT(findingsOf(runProgram(requestFor(R"(#include <vector>
            __global__ void k(int* cell) { *cell = 1; }
            int main() { const int n = 50000; std::vector<int> v(n);
                int sum = 0, *p = new int[n], *m; cudaMallocManaged(&m, n * sizeof(int));
            )" + loop + "\ncudaFree(m); return sum; }"))),
                    ElementsAre(finding))
            << loop;
    }
}

TEST(OptimisedDeviceCode, WrapsSignedSumsAndStartsVariablesAsZeros) {
    const ProgramResult result = runProgram(requestFor(R"(#include <cstdio>
        __global__ void k(int big) {
            int rounds = 0, unset, some[4];
            for (int i = big - 2; i > 0; ++i) ++rounds;
            some[threadIdx.x] = 5;
            printf("%d %d %d %d ", rounds, big + 1 > big, unset, some[1 - threadIdx.x]);
        }
        int main() { k<<<1, 2>>>(2147483647); cudaDeviceSynchronize(); })"));
    expectQuiet(result);
    EXPECT_EQ(result.output, "3 0 0 0 3 0 0 0 ");
}

TEST(InlinedChecks, FindTheFirstStrayByteOfEverySizeOfAccess) {
    for (const char* type : {"char", "short", "float", "double"}) {
        for (const auto& [allocate, kind] : std::map<std::string, std::string>{
                 {"cudaMalloc(&d, 101 * sizeof *d - 1)", "out-of-bounds"},
                 {"cudaMallocPitch(&d, &pitch, 100 * sizeof *d, 2)", "padding-access"}}) {
            // The first 64 accesses are recorded, which keeps them from the inlined checks.
            const ProgramResult result = runProgram(requestFor(fmt::format(
                "template <class T> __global__ void k(T* d) {{\n"
                "for (int i = 0; i <= 100; ++i) d[i] = 1; }}\n"
                "int main() {{ {}* d; size_t pitch; {}; k<<<1, 1>>>(d); cudaFree(d); }}",
                type, allocate)));
            ASSERT_THAT(findingsOf(result), ElementsAre("error " + kind + " 2")) << type;
            EXPECT_EQ(result.trace->findings().front().finding.count, 1) << type;
        }
    }
}

// The first kernel has too many accesses to inline them all, the second is too long to optimise,
// and the third is so long that nothing in the program is.
TEST(InlinedChecks, HoldInKernelsOfAnyLength) {
    for (const int stores : {60, 600, 6000}) {
        std::string body;
        for (int index = 0; index < stores; ++index) {
            body += fmt::format("d[i + {0}] = {0};", index);
        }
        const ProgramResult result = runProgram(requestFor(fmt::format(
            "__global__ void k(int* d) {{ for (int i = 0; i < 3; ++i) {{ {} __syncthreads(); }} "
            "}}\n"
            "int main() {{ int* d; cudaMalloc(&d, {} * 4); k<<<1, 1>>>(d); cudaFree(d); }}",
            body, stores + 1)));
        ASSERT_THAT(findingsOf(result), ElementsAre("error out-of-bounds 1")) << stores;
        EXPECT_THAT(result.trace->findings().front().finding.message,
                    HasSubstr(fmt::format("d[{}]", stores + 1)));
    }
}

TEST(QuickChecks, FollowCopiesOfStructs) {
    // The mistake comes in the last round, long after the accesses that are recorded.
    for (const auto& [body, finding] : std::map<std::string, std::string>{
             {"to[i + t * 100] = from[i + t * 101];", "error out-of-bounds 3"},
             {"to[i + t * 101] = from[i];", "error out-of-bounds 3"},
             {"to[t == 1 && i == 99 ? 5 : i + t * 100] = make_float4(t, 0, 0, 0);", "error race 3"},
             {"if (i < 99) to[i + t * 100] = from[i]; float4 v = to[i + t * 100]; sum += v.w;",
              "error uninitialised 3"}}) {
        EXPECT_THAT(findingsOf(runProgram(requestFor(R"(
            __global__ void k(const float4* from, float4* to, float* sums) { float sum = 0;
                for (int i = 0, t = threadIdx.x; i < 100; ++i) { )" +
                                                     body + R"( }
                sums[threadIdx.x] = sum; }
            int main() { float4 *from, *to; float* sums; cudaMalloc(&sums, 8);
                cudaMalloc(&from, 3200); cudaMalloc(&to, 3200); cudaMemset(from, 0, 3200);
                k<<<1, 2>>>(from, to, sums); cudaDeviceReset(); })"))),
                    ElementsAre(finding))
            << body;
    }
}

} // namespace
} // namespace strideview::test

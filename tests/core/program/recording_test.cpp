// What a program's trace holds.

#include "tests/support/programs.h"

#include <cstring>
#include <fmt/format.h>

namespace strideview::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;

/// "device d : float[2][3]" for each.
std::vector<std::string> blocksOf(const Trace& trace) {
    std::vector<std::string> lines;
    for (std::size_t index = 0; index < trace.blockCount(); ++index) {
        const Block& block = trace.block(static_cast<BlockId>(index));
        const std::vector<std::size_t> axes = block.shape.axes();
        lines.push_back(
            fmt::format("{} {} : {}{}", block.onDevice() ? "device" : "host", block.name,
                        trace.type(block.type.value()).name,
                        axes.empty() ? "" : fmt::format("[{}]", fmt::join(axes, "]["))));
    }
    return lines;
}

Step launchOf(const Trace& trace) {
    for (std::size_t index = 0; index < trace.stepCount(); ++index) {
        if (trace.step(index).launch) {
            return trace.step(index);
        }
    }
    throw Error("no launch");
}

TEST(Recording, AMatrixUploadedBehindTwoStarsIsToldAsAWrongDeclaration) {
    const ProgramResult result = runProgram(requestFor(R"(int main() {
            int a[4][6] = {{1, 2}};
            int** d_a;
            cudaMalloc(&d_a, sizeof a);
            cudaMemcpy(d_a, a, sizeof a, cudaMemcpyHostToDevice);
        })"));
    ASSERT_EQ(result.trace->findings().size(), 1U);
    const Finding& finding = result.trace->findings().front().finding;
    EXPECT_EQ(finding.title, "d_a gets int values, but is declared to hold row pointers");
    EXPECT_THAT(finding.onGpu, testing::HasSubstr("cudaErrorIllegalAddress"));
}

TEST(Recording, BlocksHaveTheProgramsOwnNamesAndTypes) {
    const ProgramResult result = runProgram(requestFor(R"(#include <memory>
        #include <string>
        #include <vector>
        struct Node { int count; float* bounds; };
        short grid[2][3];
        float* make(int n) { float* made; cudaMalloc(&made, n * sizeof(float)); return made; }
        int main(int argc, char**) {
            const int n = argc + 2;
            double lengths[n][n + 1];
            std::string text(100, 'x');
            std::vector<std::vector<int>> rows(2, std::vector<int>(5));
            std::unique_ptr<long[]> owned(new long[7]);
            Node list[2] = {};
            list[1].bounds = make(6);
            float* d_rows[3];
            for (int r = 0; r < 3; ++r) { float* row; cudaMalloc(&row, 12); d_rows[r] = row; }
            cudaDeviceReset();
        })"));
    expectQuiet(result);
    const std::vector<std::string> blocks = blocksOf(*result.trace);
    EXPECT_THAT(blocks,
                IsSupersetOf({"host grid : short[2][3]", "host lengths : double[3][4]",
                              "host rows : vector<int>[2]", "host rows[1] : int[5]",
                              "host owned : long[7]", "host list : Node[2]",
                              "device list[1].bounds : float[6]", "device d_rows[2] : float[3]"}));
    EXPECT_THAT(blocks, testing::Not(Contains(testing::HasSubstr("text"))));
}

TEST(Recording, SwappedPointersKeepTheirFirstNames) {
    const ProgramResult result = runProgram(requestFor(R"(
        int main() { float *a, *b; cudaMalloc(&a, 4); cudaMalloc(&b, 8); std::swap(a, b); cudaFree(a); cudaFree(b); })"));
    EXPECT_THAT(blocksOf(*result.trace),
                IsSupersetOf({"device a : float[1]", "device b : float[2]", "host a : float*"}));
}

TEST(Recording, AFlatBlockThatIsIndexedByRowsIsAMatrixOnBothSides) {
    const ProgramResult result = runProgram(requestFor(R"(
        __global__ void fill(int* m, int* v, int w) {
            m[threadIdx.y * w + threadIdx.x] = 1;
            if (threadIdx.y == 0) v[blockIdx.x * blockDim.x + threadIdx.x] = 2;
        }
        int main() {
            int *m, *v, *h = new int[12];
            cudaMalloc(&m, 48); cudaMalloc(&v, 48);
            cudaMemcpy(m, h, 48, cudaMemcpyHostToDevice);
            fill<<<1, dim3(4, 3)>>>(m, v, 4);
            cudaDeviceReset();
        })"));
    EXPECT_THAT(blocksOf(*result.trace),
                IsSupersetOf({"device m : int[3][4]", "host h : int[3][4]", "device v : int[12]"}));
}

TEST(Recording, ContentsOutputAndInputBelongToTheirSteps) {
    ProgramRequest request = requestFor(R"(
        __global__ void twice(int* p) { p[0] *= 2; }
        int main(int, char** words) {
            int* p;
            cudaMallocManaged(&p, 8);
            scanf("%d", p);
            puts(words[1]);
            twice<<<1, 1>>>(p);
            cudaFree(p);
            fputs("done", stderr);
            return 3;
        })");
    request.arguments = QStringList{"two $words"};
    request.input = "21";
    const ProgramResult result = runProgram(request);
    EXPECT_EQ(result.exitStatus, 3);
    const Trace& trace = *result.trace;
    ASSERT_EQ(trace.stepCount(), 4);
    EXPECT_TRUE(trace.read(BlockId{0}, 0, 8, {0}).all(ByteState::NeverWritten));
    EXPECT_EQ(trace.read(BlockId{0}, 0, 1, {1, 0}).bytes.front(), std::byte{21});
    EXPECT_EQ(trace.read(BlockId{0}, 0, 1, {1}).bytes.front(), std::byte{42});
    EXPECT_EQ(trace.step(1).output, "two $words\n");
    EXPECT_EQ(trace.step(1).place, (SourcePlace{"test.cu", 8}));
    EXPECT_EQ(trace.step(3).errorOutput, "done");
}

TEST(Recording, EveryAccessIsCheckedButOnlyTheFirstWarpsAndTheFindingsAreRecorded) {
    const ProgramResult result = runProgram(requestFor(R"(
        __global__ void fill(int* p) { p[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
        int main() { int* p; cudaMalloc(&p, (100000 - 10) * sizeof(int)); fill<<<1000, 100>>>(p); cudaFree(p); })"));
    const Step step = launchOf(*result.trace);
    const Launch& launch = *step.launch;
    EXPECT_EQ(launch.checkedAccesses, 100000);
    EXPECT_THAT(launch.recordedThreads, testing::AllOf(testing::Gt(1000), testing::Lt(20000)));
    ASSERT_EQ(launch.accesses.size(), launch.recordedThreads + 1);
    EXPECT_EQ(launch.accesses[5].offset, 20);
    EXPECT_EQ(launch.accesses.back().thread, 99990);
    ASSERT_EQ(step.findings.size(), 1);
    EXPECT_EQ(step.findings.front().count, 10);
    EXPECT_THAT(step.findings.front().strays, ElementsAre(Stray{BlockId{0}, 399960, 40}));
}

TEST(Recording, AShortCopyIsBlamedAtItsOwnStepAndALeakComesLast) {
    const ProgramResult result =
        runProgram(requestFor(R"(__global__ void bump(int* p) { ++p[threadIdx.x]; }
        int main() {
            int h[8] = {}, *d, *lost[3];
            for (int*& p : lost) cudaMalloc(&p, 4);
            cudaMalloc(&d, sizeof h);
            cudaMemcpy(d, h, 8, cudaMemcpyHostToDevice);
            bump<<<1, 8>>>(d);
            cudaFree(d);
        })"));
    ASSERT_THAT(findingsOf(result), ElementsAre("error partial-element 6", "warning leak 4"));
    EXPECT_EQ(result.trace->step(result.trace->findings().front().step).function, "cudaMemcpy");
    EXPECT_EQ(result.trace->findings().back().finding.count, 3);
}

TEST(Recording, AnErrorExitLeaksNothing) {
    const ProgramResult result =
        runProgram(requestFor("int main() { int* d; cudaMalloc(&d, 4); exit(1); }"));
    EXPECT_THAT(findingsOf(result), testing::IsEmpty());
    EXPECT_EQ(result.exitStatus, 1);
}

TEST(Recording, TheAddressesOfBlocksAreTheSameInEveryRun) {
    const auto addresses = [] {
        const ProgramResult result = runProgram(sampleRequest("pairs/square-marks.fixed.cu"));
        std::vector<Address> found;
        for (std::size_t index = 0; index < result.trace->blockCount(); ++index) {
            const Allocation& allocation =
                result.trace->block(static_cast<BlockId>(index)).allocation;
            found.push_back(allocation.storage == Storage::Allocated ? allocation.address : 0);
        }
        return found;
    };
    EXPECT_EQ(addresses(), addresses());
}

TEST(Recording, ALibraryCallOnDeviceMemoryIsCaught) {
    for (const std::string call :
         {"printf(\"%s!\", d)", "fread(d, 1, 1 << 20, fopen(\"/dev/zero\", \"r\"))",
          "strcpy(d, \"text\")", "fwrite(d, 1, 1 << 20, stdout)", "std::fill(d, d + 4, 1)"}) {
        const ProgramResult result = runProgram(
            requestFor("#include <algorithm>\nint main() { char* d; cudaMalloc(&d, 1 << 20);\n" +
                       call + ";\n}"));
        EXPECT_THAT(findingsOf(result), ElementsAre("error host-touches-device 3")) << call;
    }
}

TEST(Recording, OrdinaryHostCodeIsLeftAlone) {
    const ProgramResult result = runProgram(requestFor(R"(#include <algorithm>
        #include <iostream>
        #include <map>
        #include <sstream>
        #include <thread>
        #include <vector>
        int deep(int n) { int local[4] = {n}; if (n == 0) throw std::runtime_error("bottom"); return deep(n - 1) + local[0]; }
        int sum(const int* p, int n) { int total = 0, *kept = &total; while (n--) *kept += *p++; return total; }
        int main() {
            try { deep(20); } catch (const std::exception& error) { std::cout << error.what(); }
            for (int n = 1; n < 50; ++n) { { int vla[n]; std::fill(vla, vla + n, 1); } sum(&n, 1); }
            std::map<std::string, int> counts;
            std::istringstream in("pear fig pear a-word-that-is-too-long-for-a-small-string");
            for (std::string word; in >> word;) ++counts[word];
            char* line = (char*)malloc(2);
            size_t room = 2;
            char text[] = "a longer line";
            getline(&line, &room, fmemopen(text, 13, "r"));
            std::vector<int> values(4000);
            std::vector<std::thread> threads;
            for (int t = 0; t < 4; ++t) threads.emplace_back([&, t] {
                int* d;
                cudaMalloc(&d, 4000);
                cudaMemset(d, 0, 4000);
                cudaMemcpy(&values[t * 1000], d, 4000, cudaMemcpyDeviceToHost);
                cudaFree(d);
                for (int i = 0; i < 1000; ++i) values[t * 1000 + i] += t;
            });
            for (std::thread& thread : threads) thread.join();
            std::sort(values.rbegin(), values.rend());
            std::cout << ' ' << counts["pear"] << ' ' << line << ' ' << sum(values.data(), 4000);
            free(line);
        })"));
    expectQuiet(result);
    EXPECT_EQ(result.output, "bottom 2 a longer line 6000");
}

} // namespace
} // namespace strideview::test

#include "core/replay/cell_parser.h"
#include "core/trace/coverage_map.h"
#include "core/trace/launch_remarks.h"
#include "tests/support/programs.h"

#include <fmt/core.h>

namespace strideview::test {
namespace {

using testing::ElementsAre;

/// A launch over `in`, a matrix of 8 x 10 ints, and `out`, one of 8 x 10 that is not written
/// before.
ProgramResult runOver(const std::string& body, const std::string& shape = "1, dim3(10, 8)") {
    return runProgram(requestFor(fmt::format(
        "__global__ void kernel(const int (*in)[10], int (*out)[10]) {{\n"
        "const int x = threadIdx.x, y = threadIdx.y; {} }}\n"
        "int main() {{ int (*in)[10], (*out)[10]; cudaMalloc(&in, 320); cudaMalloc(&out, 320);\n"
        "cudaMemset(in, 1, 320); kernel<<<{}>>>(in, out); cudaFree(in); cudaFree(out); }}",
        body, shape)));
}

Launch firstLaunchOf(const ProgramResult& result) {
    return result.trace->step(result.trace->launchSteps().at(0)).launch.value();
}

std::vector<std::string> remarksOver(const std::string& body) {
    const ProgramResult result = runOver(body);
    return remarksOn(*result.trace, firstLaunchOf(result));
}

CellUse useOf(const ProgramResult& result, const std::string& name) {
    const Cell cell = parseCell(*result.trace, name);
    return CoverageMap(*result.trace, *coverageOf(firstLaunchOf(result), cell.block))
        .at(cell.offset, elementBytes(cell.type));
}

TEST(Coverage, RemarksNameWhatALaunchHasLeftOut) {
    EXPECT_THAT(remarksOver("out[y][x] = in[y][x];"), testing::IsEmpty());
    EXPECT_THAT(remarksOver("out[y][x] = in[y][x % 8];"),
                ElementsAre("reads 64 of the 80 cells of in: never columns 8 and 9"));
    EXPECT_THAT(
        remarksOver("if (x > 0 && x < 9 && y > 2) out[y][x] = in[y][x] + in[y - 3][x - 1] * 0;")
            .back(),
        "writes 40 of the 80 cells of out: never rows 0 to 2, nor columns 0 and 9");
    EXPECT_THAT(remarksOver("if (y * 10 + x < 75) out[y][x] = 1;"),
                ElementsAre("neither reads nor writes in",
                            "writes 75 of the 80 cells of out: never elements 75 to 79"));
    EXPECT_THAT(remarksOver("if ((x + y) % 2) out[y][x] = in[0][0];").back(),
                "writes 40 of the 80 cells of out");
    EXPECT_THAT(remarksOver("if (in[y][x] == 0) out[y][x] = 1;"),
                ElementsAre("writes nothing", "neither reads nor writes out"));
    EXPECT_THAT(remarksOver("if (y > 8) out[y][x] = 1;"),
                ElementsAre("reads nothing and writes nothing"));
}

TEST(Coverage, EachCellHasItsCountsAndItsLastWriter) {
    const ProgramResult result =
        runOver("if (blockIdx.x == 0) out[y][x] = in[0][x] + in[y][x];\n"
                "else if (x == 3) atomicAdd(const_cast<int*>(&in[7][9]), 0);",
                "2, dim3(10, 8)");
    EXPECT_EQ(useOf(result, "in[0][4]"), (CellUse{9, 0, {}}));
    EXPECT_EQ(useOf(result, "out[2][5]"), (CellUse{0, 1, 25}));
    EXPECT_EQ(useOf(result, "in[7][9]"), (CellUse{9, 8, 80 + 73}));
    EXPECT_EQ(
        useOf(runOver(
                  "int sum = 0; for (int k = 0; k < 1000; ++k) sum += in[1][1]; out[y][x] = sum;"),
              "in[1][1]")
            .reads,
        CellUse::mostCounted);
}

TEST(Coverage, ElementsAreCountedWhateverTheSizeOfTheAccesses) {
    const ProgramResult result = runProgram(requestFor(R"(
        struct Body { float x, y, z, mass, charge; };
        __global__ void kernel(const Body* bodies, float* wide, char* image, size_t pitch) {
            const int t = threadIdx.x;
            const Body body = bodies[2 * t];
            ((float4*)wide)[t] = make_float4(body.x, body.mass, 0, 0);
            ((char*)wide)[80 + t] = 1;
            ((short*)(image + t * pitch))[1] = 1;
        }
        int main() {
            Body* bodies; float* wide; char* image; size_t pitch;
            cudaMalloc(&bodies, 10 * sizeof(Body)); cudaMemset(bodies, 0, 10 * sizeof(Body));
            cudaMalloc(&wide, 128); cudaMallocPitch(&image, &pitch, 6, 4);
            kernel<<<1, 4>>>(bodies, wide, image, pitch);
            cudaFree(bodies); cudaFree(wide); cudaFree(image);
        })"));
    std::vector<std::pair<std::size_t, std::size_t>> counts;
    for (const Launch launch = firstLaunchOf(result);
         const Coverage& coverage : launch.coverage.value()) {
        counts.emplace_back(coverage.elementsRead, coverage.elementsWritten);
    }
    EXPECT_THAT(counts, ElementsAre(std::pair(4, 0), std::pair(0, 17), std::pair(0, 8)));
    EXPECT_EQ(useOf(result, "bodies[2].mass").reads, 1);
    EXPECT_EQ(useOf(result, "bodies[2].y").reads, 0);
    EXPECT_EQ(useOf(result, "wide[5]"), (CellUse{0, 1, 1}));
}

TEST(Coverage, ItAndTheCostsAreTheSameOnAnyNumberOfCores) {
    ProgramRequest request = requestFor(R"(
        __global__ void kernel(const float* in, float* out, int n) {
            const int i = blockIdx.x * blockDim.x + threadIdx.x;
            if (i % 7 != 0) out[i] = in[i * (1 + blockIdx.x % 5) % n] + in[blockIdx.x];
        }
        int main() {
            const int n = 1 << 17;
            float *in, *out;
            cudaMalloc(&in, 4 * n); cudaMalloc(&out, 4 * n); cudaMemset(in, 0, 4 * n);
            kernel<<<n / 128, 128>>>(in, out, n);
            cudaFree(in); cudaFree(out);
        })");
    request.costs = CostCounting::All;
    request.limits.workers = 1;
    const ProgramResult inOrder = runProgram(request);
    request.limits.workers = 4;
    const Launch launch = firstLaunchOf(inOrder);
    EXPECT_TRUE(launch.independentBlocks);
    EXPECT_EQ(launch.costs.value().blocks, 1024);
    EXPECT_EQ(useOf(inOrder, "out[131071]").writer, 131'071);
    // Equal chunks are stored once and numbered in order, so equal numbers stand for equal maps.
    const ProgramResult inParallel = runProgram(request);
    EXPECT_EQ(firstLaunchOf(inParallel), launch);
    for (const char* cell : {"in[0]", "in[1000]", "in[99999]", "out[70000]", "out[70001]"}) {
        EXPECT_EQ(useOf(inParallel, cell), useOf(inOrder, cell)) << cell;
    }
}

} // namespace
} // namespace strideview::test

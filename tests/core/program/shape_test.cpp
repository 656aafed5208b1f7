// The shapes that are guessed for flat allocations, and the remarks on a kernel's row lengths.

#include "core/trace/launch_remarks.h"
#include "tests/support/programs.h"

#include <fmt/format.h>

namespace strideview::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;

/// "a[2][3]" for each array, and with `sources` "a[2][3] from its declaration".
std::vector<std::string> shapesIn(const ProgramResult& result, bool sources = false) {
    EXPECT_THAT(result.diagnostics, IsEmpty());
    EXPECT_EQ(result.ending, "");
    std::vector<std::string> lines;
    for (std::size_t index = 0; result.trace && index < result.trace->blockCount(); ++index) {
        const Block& block = result.trace->block(static_cast<BlockId>(index));
        if (block.shape.rank != 0) {
            lines.push_back(fmt::format(
                "{}[{}]{}", block.name, fmt::join(block.shape.axes(), "]["),
                sources && !block.shapeSource.empty() ? " from " + block.shapeSource : ""));
        }
    }
    return lines;
}

std::vector<std::string> rowRemarksIn(const ProgramResult& result) {
    std::vector<std::string> remarks;
    for (const std::size_t index : result.trace->launchSteps()) {
        const Launch launch = result.trace->step(index).launch.value_or(Launch());
        std::ranges::copy_if(remarksOn(*result.trace, launch), std::back_inserter(remarks),
                             [](const std::string& text) { return text.starts_with("indexes"); });
    }
    return remarks;
}

/// The sizes of its allocations say nothing, so that only the kernels' indices give shapes.
constexpr const char* kernelIndices = R"(
    #define TILE 4
    #define X (blockIdx.x * TILE + threadIdx.x)
    #define Y (blockIdx.y * TILE + threadIdx.y)
    __global__ void tiles(float* a, float* b, float* c, float* t, int k, int n, int tile) {
        float sum = 0;
        for (int ph = 0; ph < 3; ++ph)
            sum += a[Y * k + ph * TILE + threadIdx.x] + b[(ph * TILE + threadIdx.y) * n + X] +
                   t[Y * k + ph * tile + threadIdx.x];
        c[(blockIdx.y * TILE + threadIdx.y) * n + blockIdx.x * TILE + threadIdx.x] = sum;
    }
    __global__ void constants(float* ca, float* cb, float* cc) {
        float sum = 0;
        for (int ph = 0; ph < 3; ++ph)
            sum += ca[Y * 12 + ph * TILE + threadIdx.x] + cb[(ph * TILE + threadIdx.y) * 20 + X];
        cc[X * 8 + Y] = sum;
    }
    __global__ void volumes(float* v, float* horner, float* planes, int h, int w, int plane) {
        int x = threadIdx.x, y = threadIdx.y, z = threadIdx.z;
        v[z * h * w + y * w + x] = horner[(z * h + y) * w + x] = planes[z * plane + y * w + x] = 1;
    }
    __global__ void images(unsigned char* rgb, float* any, int w, int channels) {
        int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
        for (int c = 0; c < 3; ++c) rgb[(y * w + x) * 3 + c] = any[(y * w + x) * channels + c] = 1;
    }
    __global__ void vectors(float* share, float* loop, float* run, float* pair, float* part, int n, int b) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        share[blockIdx.x * 16 + threadIdx.x] = part[blockIdx.x * b + threadIdx.x] = 1;
        for (int j = i; j < n; j += gridDim.x * blockDim.x) loop[j] = 1;
        for (int j = 0; j < 4; ++j) run[i * 4 + j] = 1;
        pair[2 * i] = pair[2 * i + 1] = 1;
    }
    struct Matrix { float* cells; int length; };
    __device__ void set(Matrix m, int r, int c) { m.cells[r * m.length + c] = 1; }
    __device__ int at(int r, int c, int length) { return r * length + c; }
    __global__ void others(Matrix member, float* perBlock, float* helped, int cols) {
        set(member, blockIdx.x, threadIdx.x);
        perBlock[blockIdx.x * cols + threadIdx.x] = helped[at(blockIdx.x, threadIdx.x, cols)] = 1;
    }
    template <class T = float> T* make(int n) { T* p; cudaMalloc(&p, n * sizeof(T)); cudaMemset(p, 0, n * sizeof(T)); return p; }
    int main() {
        float *a = make(96), *b = make(240), *c = make(160), *t = make(96);
        tiles<<<dim3(5, 2), dim3(4, 4)>>>(a, b, c, t, 12, 20, 4);
        float *ca = make(96), *cb = make(240), *cc = make(160);
        constants<<<dim3(5, 2), dim3(4, 4)>>>(ca, cb, cc);
        float *v = make(30), *horner = make(30), *planes = make(30);
        volumes<<<1, dim3(5, 3, 2)>>>(v, horner, planes, 3, 5, 15);
        unsigned char* rgb = make<unsigned char>(144);
        float* any = make(144);
        images<<<dim3(2, 2), dim3(4, 3)>>>(rgb, any, 8, 3);
        float *share = make(64), *loop = make(256), *run = make(256), *pair = make(128), *part = make(64);
        vectors<<<4, 16>>>(share, loop, run, pair, part, 256, 16);
        float *member = make(42), *perBlock = make(42), *helped = make(42);
        others<<<6, 7>>>({member, 7}, perBlock, helped, 7);
        cudaDeviceReset();
    })";

TEST(Shapes, AKernelsRowsAreToldFromTilesAndShares) {
    const ProgramResult result = runProgram(requestFor(kernelIndices));
    expectQuiet(result);
    EXPECT_THAT(shapesIn(result),
                ElementsAre("a[8][12]", "b[12][20]", "c[8][20]", "t[8][12]", "ca[8][12]",
                            "cb[12][20]", "cc[20][8]", "v[2][3][5]", "horner[2][3][5]",
                            "planes[2][3][5]", "rgb[6][24]", "any[6][24]", "share[64]", "loop[256]",
                            "run[256]", "pair[128]", "part[64]", "member[6][7]", "perBlock[6][7]",
                            "helped[6][7]"));
    EXPECT_THAT(
        shapesIn(result, true),
        IsSupersetOf(
            {"a[8][12] from the kernel's indexing on line 8", "share[64]",
             "rgb[6][24] from the kernel's indexing on line 24, with 3 channels to a pixel"}));
    const Launch first =
        result.trace->step(result.trace->launchSteps().at(0)).launch.value_or(Launch());
    std::vector<std::string> lengths;
    lengths.reserve(first.rowLengths.size());
    for (const auto& [block, columns, line] : first.rowLengths) {
        lengths.push_back(fmt::format("{} {} {}", result.trace->block(block).name, columns, line));
    }
    EXPECT_THAT(lengths, ElementsAre("a 12 8", "b 20 8", "c 20 10", "t 12 9"));
}

TEST(Shapes, ATiledProductAndItsReferenceHaveTheirWholeRows) {
    const ProgramResult result = runProgram(sampleRequest("shapes/tiled-shape.cu"));
    EXPECT_THAT(shapesIn(result, true),
                IsSupersetOf({"A[64][64] from the host's indexing on line 26",
                              "A_d[64][64] from the host's indexing on line 26",
                              "B_d[64][64] from the host's indexing on line 26",
                              "C_d[64][64] from the kernel's indexing on line 19",
                              "C[64][64] from the kernel's indexing on line 19",
                              "ref[64][64] from the host's indexing on line 26"}));
    EXPECT_THAT(rowRemarksIn(result), IsEmpty());
}

TEST(Shapes, TheHostsIndexingCountsInEveryFormAndAfterTheDeviceCopyIsFreed) {
    const ProgramResult result = runProgram(requestFor(R"(#include <vector>
        struct Grid { int length; float* cells; float& at(int r, int c) { return cells[r * length + c]; } };
        struct Pixel { float r, g, b; }; int at(int r, int c, int n) { return r * n + c; }
        void fill(float* m, int r, int n) { for (int c = 0; c < n; ++c) m[r * n + c] = 1; }
        int main(int count, char**) {
            const int n = 5 + count;
            std::vector<float> late(24), named(24), rowwise(24), volume(24), flat(24), called(24), helped(24);
            std::vector<Pixel> structs(24);
            float stack[24], *d;
            Grid grid{n, new float[24]}; grid.at(3, count) = 0;
            cudaMalloc(&d, 96);
            cudaMemcpy(d, late.data(), 96, cudaMemcpyHostToDevice);
            cudaFree(d);
            for (int r = 0; r < 4; ++r) {
                float* row = rowwise.data() + r * n;
                fill(called.data(), r, n);
                for (int c = 0; c < n; ++c) {
                    const int index = c + n * r;
                    named.at(index) = row[c] = stack[r * 6 + c] = grid.at(r, c) = late[r * n + c];
                    structs[r * n + c] = Pixel{1, 2, 3};
                    helped[at(r, c, n)] = 1;
                    for (int z = 0; z < 2; ++z) volume[(z * 2 + r / 2) * n + c] = 1;
                }
            }
            for (int i = 0; i < 12; ++i) flat[2 * i] = 1;
        })"));
    EXPECT_THAT(shapesIn(result),
                IsSupersetOf({"late[4][6]", "d[4][6]", "named[4][6]", "rowwise[4][6]",
                              "volume[2][2][6]", "flat[24]", "called[4][6]", "helped[4][6]",
                              "structs[4][6]", "stack[4][6]", "grid.cells[4][6]"}));
    EXPECT_THAT(shapesIn(result, true),
                testing::Contains("d[4][6] from the host's indexing on line 19"));
}

TEST(Shapes, ASizeADeclarationOrAPitchGivesAShapeWhereNoIndexDoes) {
    const ProgramResult result = runProgram(requestFor(R"(#include <vector>
        #define ROWS 3
        const int K = 2 * 4;
        int main(int count, char**) {
            const int M = 6, N = 4, blocks = 2, threads = 12;
            int width = 4 + count, height = 2;
            size_t bytes = (size_t)ROWS * K * sizeof(float), pitch;
            float *a, *b, *v, *sized, *shares, *twice, *pitched, *copied, *like;
            cudaMalloc(&a, M*N*sizeof(float)); cudaMalloc(&b, N*M*4); cudaMalloc(&v, 24 * sizeof(float));
            cudaMalloc((void**)&sized, bytes);
            cudaMalloc(&shares, blocks * threads * sizeof(float));
            cudaMalloc(&twice, 2 * M * sizeof(float));
            unsigned char* rgb = (unsigned char*)malloc(width * height * 3);
            double* halo = new double[(M + 2) * (N + 2)];
            std::vector<int> first(M * N), second(N * M), volume(ROWS * M * N);
            float declared[4][6] = {}, flat[M * N];
            cudaMallocPitch(&pitched, &pitch, 20, 2);
            cudaMalloc(&copied, 96);
            cudaMemcpy(copied, declared, 96, cudaMemcpyHostToDevice);
            cudaMalloc(&like, sizeof flat);
            cudaDeviceReset();
        })"));
    EXPECT_THAT(
        shapesIn(result, true),
        IsSupersetOf(
            {"a[6][4] from the size M*N*sizeof(float) on line 9",
             "b[4][6] from the size N*M*4 on line 9", "v[24]",
             "sized[3][8] from the size (size_t)ROWS * K * sizeof(float) on line 7", "shares[24]",
             "twice[12]",
             "rgb[2][15] from the size width * height * 3 on line 13, with 3 channels to a pixel",
             "halo[8][6] from the size (M + 2) * (N + 2) on line 14",
             "first[6][4] from the size M * N on line 15",
             "second[4][6] from the size N * M on line 15",
             "volume[3][6][4] from the size ROWS * M * N on line 15",
             "declared[4][6] from its declaration", "pitched[2][5] from its pitch",
             "copied[4][6] from the declaration of declared",
             "like[6][4] from the size M * N on line 16"}));
}

TEST(Shapes, AKernelWithAnotherRowLengthThanTheHostsEarnsARemark) {
    const ProgramResult result = runProgram(sampleRequest("shapes/product-stride.cu"));
    EXPECT_THAT(shapesIn(result),
                IsSupersetOf({"da[12][8]", "b[8][20]", "db[8][20]", "dc[12][20]"}));
    EXPECT_THAT(
        rowRemarksIn(result),
        ElementsAre("indexes db in rows of 8 on line 8, but the host's rows have 20 elements"));
}

TEST(Shapes, BuffersThatAreRightlyUsedWithTwoShapesEarnNoRemark) {
    const ProgramResult result = runProgram(requestFor(R"(#include <vector>
        __global__ void flip(const float* in, float* out, int m, int n) {
            out[threadIdx.x * m + threadIdx.y] = in[threadIdx.y * n + threadIdx.x];
        }
        __global__ void batch(float* p, int n) { for (int b = 0; b < 2; ++b) p[b * n + threadIdx.x] += 1; }
        float sum(const float* p, int m, int n) {
            float total = 0;
            for (int r = 0; r < m; ++r) for (int c = 0; c < n; ++c) total += p[r * n + c];
            return total;
        }
        int main() {
            std::vector<float> h(60);
            float *in, *out, *volume;
            cudaMalloc(&in, 240); cudaMalloc(&out, 240); cudaMalloc(&volume, 240);
            sum(h.data(), 6, 10);
            cudaMemcpy(in, h.data(), 240, cudaMemcpyHostToDevice);
            flip<<<1, dim3(10, 6)>>>(in, out, 6, 10);
            cudaMemcpy(h.data(), out, 240, cudaMemcpyDeviceToHost);
            sum(h.data(), 10, 6);
            flip<<<1, dim3(12, 5)>>>(out, in, 5, 12);
            std::vector<float> g(60);
            for (int z = 0; z < 2; ++z) for (int y = 0; y < 5; ++y) for (int x = 0; x < 6; ++x) g[(z * 5 + y) * 6 + x] = 1;
            cudaMemcpy(volume, g.data(), 240, cudaMemcpyHostToDevice);
            batch<<<1, 30>>>(volume, 30);
            cudaDeviceReset();
        })"));
    EXPECT_THAT(shapesIn(result), IsSupersetOf({"in[6][10]", "out[10][6]", "volume[2][5][6]"}));
    EXPECT_THAT(rowRemarksIn(result), IsEmpty());
}

TEST(Shapes, ThreadsInOneLineEarnARemarkOnlyByTakingTheRowsForTheColumns) {
    const ProgramResult result = runProgram(requestFor(R"(
        __global__ void runs(float* p, int n) { for (int k = 0; k < n; ++k) p[threadIdx.x * n + k] += 1; }
        __global__ void numbered(float* p) { p[blockIdx.x * 30 + threadIdx.y * 15 + threadIdx.x] += 1; }
        __global__ void pixels(unsigned char* p) { p[3 * threadIdx.x + 1] += 1; }
        int main() {
            const int w = 10, h = 6;
            float host[60], *shared, *slipped;
            unsigned char image[180] = {}, *rgb;
            for (int r = 0; r < h; ++r) for (int c = 0; c < w; ++c) host[r * w + c] = image[(r * w + c) * 3];
            cudaMalloc(&shared, 240); cudaMalloc(&slipped, 240); cudaMalloc(&rgb, w * h * 3);
            cudaMemcpy(shared, host, 240, cudaMemcpyHostToDevice);
            cudaMemcpy(slipped, host, 240, cudaMemcpyHostToDevice);
            cudaMemcpy(rgb, image, 180, cudaMemcpyHostToDevice);
            runs<<<1, 5>>>(shared, 12);
            numbered<<<2, dim3(15, 2)>>>(shared);
            runs<<<1, h>>>(slipped, h);
            pixels<<<1, 60>>>(rgb);
            cudaDeviceReset();
        })"));
    EXPECT_THAT(shapesIn(result), IsSupersetOf({"shared[6][10]", "slipped[6][10]", "rgb[6][30]"}));
    EXPECT_THAT(
        rowRemarksIn(result),
        ElementsAre(
            "indexes slipped in rows of 6 on line 2, but the host's rows have 10 elements"));
}

} // namespace
} // namespace strideview::test

#include "tests/support/programs.h"

namespace strideview::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Diagnostic onlyDiagnostic(const ProgramRequest& request) {
    const ProgramResult result = runProgram(request);
    EXPECT_EQ(result.outcome, Outcome::NotCompiled);
    EXPECT_EQ(result.diagnostics.size(), 1) << testing::PrintToString(findingsOf(result));
    return result.diagnostics.empty() ? Diagnostic() : result.diagnostics.front();
}

TEST(Building, AnErrorIsToldOnceAtItsLine) {
    const Diagnostic error =
        onlyDiagnostic(requestFor("int main() {\n  float* p;\n  cudaMaloc(&p, 4);\n}\n"));
    EXPECT_EQ(error.place, (SourcePlace{"test.cu", 3}));
    EXPECT_EQ(error.column, 3);
    EXPECT_THAT(error.message, HasSubstr("cudaMaloc"));
    EXPECT_FALSE(error.unsupported);
}

TEST(Building, AnErrorInsideALibraryBelongsToTheLineThatUsedIt) {
    const ProgramResult result =
        runProgram(requestFor("#include <algorithm>\nstruct P {};\nint main() {\n  P p[2];\n  "
                              "std::sort(p, p + 2);\n}\n"));
    ASSERT_FALSE(result.diagnostics.empty());
    EXPECT_EQ(result.diagnostics.front().place.line, 5);
}

TEST(Building, CudasOwnRulesHold) {
    const Diagnostic error = onlyDiagnostic(requestFor(
        "int f() { return 1; }\n__global__ void k(int* p) { *p = f(); }\nint main() {}"));
    EXPECT_EQ(error.place.line, 2);
    EXPECT_FALSE(error.unsupported);
}

TEST(Building, AFragmentIsCalledOne) {
    for (const char* text : {"__global__ void k(int* p) { *p = 1; }", "",
                             "float* d;\ncudaMalloc(&d, 4);\nfor (int i = 0; i < 3; ++i) {}\n"}) {
        const ProgramResult result = runProgram(requestFor(text));
        ASSERT_FALSE(result.diagnostics.empty());
        EXPECT_THAT(result.diagnostics.front().message, HasSubstr("no main()")) << text;
    }
}

TEST(Building, AFeatureThatIsLackingIsNamedAsTheToolsOwnGap) {
    for (const auto& [text, name] : std::map<std::string, std::string>{
             {"#include <cub/cub.cuh>", "cub/cub.cuh"},
             {"#include <cusparse.h>", "cusparse.h"},
             {"#include <cuda_fp8.h>", "cuda_fp8.h"},
             {"cudaMipmappedArray_t image;", "textures"},
             {"cudaKernelNodeParams node;", "graphs"},
             {R"(__global__ void k(int* p) { asm("mov.u32 %0, %%laneid;" : "=r"(*p)); })",
              "inline PTX"},
             {R"(__global__ void k(long* p) { asm("mov.u64 %0, %%clock64;" : "=l"(*p)); })",
              "inline PTX"},
             {"template <class T> __global__ void a(T) {} __global__ void b() { a<<<1, 1>>>(1); }",
              "a launch from a kernel"},
             {"__global__ void k() { cudaMemsetAsync(nullptr, 0, 0); }",
              "runtime calls from kernels"}}) {
        const Diagnostic gap = onlyDiagnostic(
            requestFor("#include <cooperative_groups.h>\n" + text + "\nint main() {}"));
        EXPECT_TRUE(gap.unsupported) << gap.message;
        EXPECT_THAT(gap.message, HasSubstr(name));
        EXPECT_EQ(gap.place.line, 2) << text;
    }
}

TEST(Building, HeadersBesideTheProgramWorkAndHaveTheirOwnFindings) {
    const Scratch scratch;
    std::filesystem::create_directories(scratch.path("my src"));
    scratch.write(
        "common.h",
        "#include \"my src/inner.cuh\"\ninline void go(int* p) { set << <1, 5 >> >(p); }\n");
    scratch.write("my src/vector", std::string("\177ELF\0", 5));
    scratch.write("my src/inner.cuh", "\n__global__ void set(int* p) { p[threadIdx.x] = 1; }\n");
    const ProgramResult result =
        runProgram(requestFor("#include <vector>\n#include \"../common.h\"\nint main() { int* p; "
                              "cudaMalloc(&p, 16); go(p); cudaFree(p); }",
                              scratch.path("my src/main.cu")));
    ASSERT_THAT(findingsOf(result), ElementsAre("error out-of-bounds 2"));
    const std::string file = result.trace->findings().front().finding.place.file;
    EXPECT_THAT(file, testing::EndsWith("inner.cuh"));
    EXPECT_EQ(std::ranges::count(result.trace->header().sources, file, &SourceFile::name), 1);
}

TEST(Building, AFileAsPeopleSaveItGivesTheSameFinding) {
    const std::string text =
        "// Größe\nint main() {\n  int* p;\n  cudaMalloc(&p, 4);\n  *p = 1;\n}";
    const QString decoded = QString::fromStdString(text);
    const Scratch scratch;
    const std::map<std::string, QByteArray> savings{
        {"windows.cu", "\xEF\xBB\xBF" + QString(decoded).replace("\n", "\r\n").toUtf8()},
        {"old mac.cu", QString(decoded).replace("\n", "\r").toUtf8()},
        {"latin1.cu", decoded.toLatin1()},
        {"-utf16 \"ä\" $(x).cu",
         "\xFF\xFE" +
             QByteArray(reinterpret_cast<const char*>(decoded.utf16()), decoded.size() * 2)}};
    for (const auto& [name, bytes] : savings) {
        const QString path = QString::fromStdString(scratch.write(name, bytes.toStdString()));
        const ProgramResult result = runProgram({path, readSource(path)});
        ASSERT_THAT(findingsOf(result), ElementsAre("error host-touches-device 5")) << name;
        EXPECT_EQ(result.trace->findings().front().finding.place.file, name);
    }
}

TEST(Building, WhatIsNoSourceIsRefused) {
    const Scratch scratch;
    const auto reading = [](const std::string& path) {
        return refusal([&] { readSource(QString::fromStdString(path)); });
    };
    EXPECT_THAT(reading(scratch.path("absent.cu")), HasSubstr("absent.cu"));
    EXPECT_THAT(reading(scratch.write("binary.cu", std::string("\177ELF\0\0", 6))),
                HasSubstr("not a text file"));
    EXPECT_THAT(reading(scratch.write("huge.cu", std::string(largestSourceBytes + 1, ' '))),
                HasSubstr("at most"));
}

TEST(Building, MainMayLackATypeOrHaveItOnALineOfItsOwn) {
    for (const char* text : {"#include <stdio.h>\nmain() {}", "int\t\n\nmain() {}"}) {
        expectQuiet(runProgram(requestFor(text)));
    }
}

TEST(Building, RemovedNamesStillWork) {
    const ProgramResult result = runProgram(requestFor(R"(
        __global__ void k(int* p) { p[threadIdx.x] = __shfl_down(int(threadIdx.x), 1) + __any(1); }
        int main() {
            int* p;
            cudaDeviceProp device;
            cudaGetDeviceProperties(&device, 0);
            cudaMallocManaged(&p, 32 * sizeof(int));
            cudaMemPrefetchAsync(p, 32 * sizeof(int), 0);
            k<<<1, 32>>>(p);
            cudaThreadSynchronize();
            printf("%d %d", p[3], device.clockRate > 0);
            cudaThreadExit();
        })"));
    expectQuiet(result);
    EXPECT_EQ(result.output, "5 1");
}

} // namespace
} // namespace strideview::test

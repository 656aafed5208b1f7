#include "tests/core/program/stand_in_compiler.h"
#include "tests/support/programs.h"

#include <future>

namespace strideview::test {
namespace {

void expectGreeting() {
    const ProgramResult result = runProgram(requestFor(R"(int main() { printf("hello"); })"));
    expectQuiet(result);
    EXPECT_EQ(result.output, "hello");
}

std::vector<std::filesystem::path> cachedFiles(const StandInCompiler& compiler) {
    return {std::filesystem::directory_iterator(compiler.cacheFolder()), {}};
}

/// The next run compiles each side once, with precompiled headers that it does not have to make.
void expectWarmCache(const StandInCompiler& compiler) {
    compiler.forgetCalls();
    expectGreeting();
    EXPECT_EQ(compiler.callsWith("-emit-pch"), 0);
    EXPECT_EQ(compiler.callsWith("-include-pch"), 2);
    EXPECT_EQ(compiler.callsWith("strideview-source.cu"), 2);
}

TEST(HeaderCache, DamagedFilesAreReplacedBeforeTheCompilerReadsThem) {
    const StandInCompiler compiler;
    expectGreeting();
    using Path = const std::filesystem::path&;
    const auto zeroTheMiddle = [](Path path) {
        std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
        file.seekp(static_cast<std::streamoff>(file_size(path) / 2)) << std::string(4096, '\0');
    };
    const auto cutOff = [](Path path) { resize_file(path, file_size(path) / 2); };
    const auto empty = [](Path path) { resize_file(path, 0); };
    const auto erase = [](Path path) { remove(path); };
    using Damage = std::function<void(Path)>;
    for (const auto& [first, second] :
         std::vector<std::pair<Damage, Damage>>{{zeroTheMiddle, cutOff}, {empty, erase}}) {
        const std::vector<std::filesystem::path> files = cachedFiles(compiler);
        ASSERT_EQ(files.size(), 2);
        first(files[0]);
        second(files[1]);
        compiler.forgetCalls();
        expectGreeting();
        EXPECT_EQ(compiler.callsWith("-emit-pch"), 2);
        EXPECT_EQ(compiler.callsWith("strideview-source.cu"), 2);
        expectWarmCache(compiler);
    }
}

TEST(HeaderCache, AChangedSystemHeaderIsReadAgain) {
    const StandInCompiler compiler;
    const Scratch headers;
    const ScopedVariable searched("CPLUS_INCLUDE_PATH", headers.path(""));
    for (const char* version : {"1", "22"}) {
        headers.write("fstream", std::string("#pragma once\n#define VERSION ") + version);
        const ProgramResult result =
            runProgram(requestFor("#include <fstream>\nint main() { return VERSION; }"));
        EXPECT_EQ(result.exitStatus, std::stoi(version)) << result.ending;
    }
}

TEST(HeaderCache, FilesThatVanishAfterTheyWereFoundAreDoneWithout) {
    const StandInCompiler compiler(R"([ -z "$VANISH" ] || rm -rf "$XDG_CACHE_HOME/strideview")");
    expectGreeting();
    const ScopedVariable vanish("VANISH", "yes");
    expectGreeting();
    EXPECT_EQ(compiler.callsWith("-include cuda_runtime.h"), 2);
}

TEST(HeaderCache, AFolderThatCannotBeMadeCostsNoPrecompiling) {
    const StandInCompiler compiler;
    const ScopedVariable cache("XDG_CACHE_HOME", "/dev/null/cache");
    expectGreeting();
    EXPECT_EQ(compiler.callsWith("-emit-pch"), 0);
}

TEST(HeaderCache, AProgramIsBuiltWhereTheHeadersDoNotFit) {
    const StandInCompiler compiler;
    const ScopedFileSizeLimit limit(1 << 20);
    expectGreeting();
    EXPECT_THAT(cachedFiles(compiler), testing::IsEmpty());
}

TEST(HeaderCache, RunsMayFillItAtOnce) {
    const StandInCompiler compiler;
    std::future<void> other = std::async(std::launch::async, expectGreeting);
    expectGreeting();
    other.get();
    expectWarmCache(compiler);
}

TEST(HeaderCache, ARealErrorIsCompiledOnceAndKeepsTheCache) {
    const StandInCompiler compiler;
    EXPECT_EQ(runProgram(requestFor("int main() { oops; }")).outcome, Outcome::NotCompiled);
    EXPECT_EQ(compiler.callsWith("strideview-source.cu"), 2);
    expectWarmCache(compiler);
}

} // namespace
} // namespace strideview::test

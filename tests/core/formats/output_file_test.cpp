#include "core/formats/output_file.h"
#include "tests/support/files.h"

#include <csignal>
#include <gmock/gmock.h>
#include <sys/resource.h>

namespace strideview::test {
namespace {

const std::vector<std::byte> someBytes(200, std::byte{'x'});

TEST(OutputFile, ReplacesOnlyAtCommit) {
    const Scratch scratch;
    const std::string path = scratch.write("out", "old");
    OutputFile(QString::fromStdString(path)).write(someBytes);
    EXPECT_EQ(contentsOf(path), "old");
    EXPECT_EQ(scratch.fileCount(), 1);

    OutputFile file(QString::fromStdString(path));
    file.write(someBytes);
    file.commit();
    EXPECT_EQ(contentsOf(path), std::string(200, 'x'));
}

TEST(OutputFile, AWriteThatFailsHalfWayLeavesTheOldFile) {
    const Scratch scratch;
    const std::string path = scratch.write("out", "old");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit tiny{100, before.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    const std::string message = refusal([&] {
        OutputFile file(QString::fromStdString(path));
        file.write(someBytes);
        file.commit();
    });
    setrlimit(RLIMIT_FSIZE, &before);
    EXPECT_THAT(message, testing::HasSubstr("out: cannot be written"));
    EXPECT_EQ(contentsOf(path), "old");
    EXPECT_EQ(scratch.fileCount(), 1);
}

} // namespace
} // namespace strideview::test

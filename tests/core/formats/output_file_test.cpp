#include "core/formats/output_file.h"
#include "tests/support/environment.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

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

TEST(OutputFile, AWriteThatFailsHalfWayNamesItsCauseAndLeavesTheOldFile) {
    const Scratch scratch;
    const std::string path = scratch.write("out", "old");
    // A small write fails when it is flushed, and a large one at once.
    for (const std::size_t size : {200, 100'000}) {
        const std::string message = refusal([&] {
            const ScopedFileSizeLimit limit(100);
            OutputFile file(QString::fromStdString(path));
            file.write(std::vector<std::byte>(size));
            file.commit();
        });
        EXPECT_THAT(message, testing::HasSubstr("out: cannot be written: File too large"));
        EXPECT_EQ(contentsOf(path), "old");
        EXPECT_EQ(scratch.fileCount(), 1);
    }
}

} // namespace
} // namespace strideview::test

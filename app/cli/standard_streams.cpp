#include "app/cli/standard_streams.h"

#include "core/base/error.h"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <system_error>
#include <unistd.h>

namespace strideview {
namespace {

void writeStream(std::FILE* stream, const char* name, std::string_view text) {
    // A line-buffered stream may count bytes as written although flushing them has failed.
    std::clearerr(stream);
    if (std::fwrite(text.data(), 1, text.size(), stream) != text.size() ||
        std::fflush(stream) != 0 || std::ferror(stream) != 0) {
        const std::string cause = std::generic_category().message(errno);
        throw Error(name + (" cannot be written: " + cause));
    }
}

} // namespace

void guardStandardStreams() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // The next file to be opened would take a closed stream's number, and receive the report. The
    // placeholder is opened the wrong way round, so that using it still fails.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

void writeStandardOutput(std::string_view text) {
    writeStream(stdout, "standard output", text);
}

void writeStandardError(std::string_view text) {
    writeStream(stderr, "standard error", text);
}

} // namespace strideview

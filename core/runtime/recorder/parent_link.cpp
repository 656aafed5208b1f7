#include "core/runtime/recorder/parent_link.h"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <iostream>
#include <set>
#include <sys/stat.h>
#include <unistd.h>

namespace strideview::runtime {
namespace {

std::size_t sizeOf(int descriptor) {
    struct stat status{};
    return fstat(descriptor, &status) == 0 ? static_cast<std::size_t>(status.st_size) : 0;
}

std::string readRange(int descriptor, std::size_t begin, std::size_t end) {
    std::string text(end - std::min(begin, end), '\0');
    const ssize_t count =
        text.empty() ? 0 : pread(descriptor, text.data(), text.size(), static_cast<off_t>(begin));
    text.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    return text;
}

bool writeAll(int descriptor, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) {
            return false;
        }
        bytes = bytes.subspan(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    return true;
}

} // namespace

channel::Setup readSetup() {
    return channel::decodeSetup(readRange(channel::SetupFile, 0, sizeOf(channel::SetupFile)));
}

void bufferAsOnTerminal() {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    // The C library flushes standard output only before reads of a stream that is buffered so.
    std::setvbuf(stdin, nullptr, _IOLBF, 0);
}

void send(const channel::Event& event) {
    const std::string bytes = channel::encode(event);
    if (!writeAll(channel::EventFile, std::as_bytes(std::span(bytes)))) {
        std::raise(SIGKILL);
    }
}

void noteOnce(const std::string& text) {
    // The set is never destroyed, because notes still come after static destructors have run.
    static auto& sent = *new std::set<std::string>;
    if (sent.insert(text).second) {
        send({channel::EventKind::Note, text});
    }
}

void writeTrace(std::span<const std::byte> bytes) {
    if (!writeAll(channel::TraceFile, bytes)) {
        endRun(channel::EventKind::Limit,
               std::string("the steps cannot be written to the temporary folder: ") +
                   std::strerror(errno));
    }
}

OutputMark OutputMark::now() {
    std::cout.flush();
    std::fflush(stdout);
    return {sizeOf(channel::OutputFile), sizeOf(channel::ErrorFile)};
}

void readOutput(OutputMark from, OutputMark to, Step& step) {
    step.output = readRange(channel::OutputFile, from.output, to.output);
    step.errorOutput = readRange(channel::ErrorFile, from.errors, to.errors);
}

void endRun(channel::EventKind kind, std::string text, channel::Activity activity) {
    OutputMark::now();
    send({.kind = kind, .text = std::move(text), .activity = activity});
    _exit(0);
}

} // namespace strideview::runtime

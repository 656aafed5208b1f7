#pragma once

#include "core/runtime/channel.h"

// The program's end of the channel.

namespace strideview::runtime {

channel::Setup readSetup();
void send(const channel::Event& event);
/// Sends a note unless it has been sent before.
void noteOnce(const std::string& text);
void writeTrace(std::span<const std::byte> bytes);

/// How much the program has printed by now, after flushing its buffers.
struct OutputMark {
    std::size_t output = 0;
    std::size_t errors = 0;

    static OutputMark now();
};

void readOutput(OutputMark from, OutputMark to, Step& step);

/// Ends the process at once. The steps that are written stay.
[[noreturn]] void endRun(channel::EventKind kind, std::string text);

} // namespace strideview::runtime

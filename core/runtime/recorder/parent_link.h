#pragma once

#include "core/runtime/channel.h"

// These functions are the program's end of the channel to the process that started it.

namespace strideview::runtime {

channel::Setup readSetup();
/// Makes standard output behave as on a terminal, although it is a file: it is flushed after each
/// line, and whenever the program has to wait for standard input. Call it before either is used.
void bufferAsOnTerminal();
/// Kills the process if the event cannot be written, so that the run does not pass for a clean one.
void send(const channel::Event& event);
/// Sends a note unless it has been sent before.
void noteOnce(const std::string& text);
void writeTrace(std::span<const std::byte> bytes);

/// How many bytes the program had printed at some moment.
struct OutputMark {
    std::size_t output = 0;
    std::size_t errors = 0;

    /// Flushes the program's buffers first.
    static OutputMark now();
};

/// Puts what the program printed between two moments into the step.
void readOutput(OutputMark from, OutputMark to, Step& step);

/// Ends the process at once. The steps that have been written are kept.
[[noreturn]] void endRun(channel::EventKind kind, std::string text,
                         channel::Activity activity = channel::Activity::HostCode);

} // namespace strideview::runtime

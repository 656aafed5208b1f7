#pragma once

#include "core/trace/step.h"

#include <span>

// How a running program and the process that started it talk: through files without names, which
// outlive a crash and leave nothing behind.

namespace strideview::channel {

/// The program's descriptors, well above those that it opens itself.
enum Descriptor : std::uint8_t {
    /// Read by the program: an encoded Setup.
    SetupFile = 200,
    /// Its steps as a trace, without their findings.
    TraceFile,
    /// Events, one after another.
    EventFile,
    /// The files of its standard output and standard error, for reading back.
    OutputFile,
    ErrorFile,
};

/// The link in the build folder through which the program's own headers are found.
inline constexpr std::string_view localFolder = "_local_/";

struct Setup {
    std::size_t memoryBytes = 0;
    std::size_t traceBytes = 0;
    TraceHeader header;
};

enum class EventKind : std::uint8_t {
    /// Replaces any earlier one with the same order.
    Finding,
    Note,
    /// The run ends, and `text` says why.
    Limit,
    Crash,
    /// The run ends because it was asked to, and `text` says where it was.
    Interrupted,
};

/// What may be learned after its step has been written.
struct Event {
    EventKind kind = EventKind::Note;
    std::string text{};
    std::size_t order = 0;
    std::size_t step = 0;
    Finding finding{};
};

std::string encode(const Setup& setup);
std::string encode(const Event& event);
Setup decodeSetup(std::string_view bytes);
/// Up to the last whole one.
std::vector<Event> decodeEvents(std::string_view bytes);

/// The name in TraceHeader::sources of a file as the compiler has named it.
std::string sourceName(std::string_view compiledName);

} // namespace strideview::channel

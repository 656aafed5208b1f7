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
    /// The time limit of the run.
    double seconds = 0;
    /// How many threads may run blocks. 0 means one for each core that the process may use.
    unsigned workers = 0;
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

/// What the program was doing when it was interrupted.
enum class Activity : std::uint8_t {
    HostCode,
    /// A kernel was making progress, or was looping.
    Kernel,
    /// The running block was spinning on memory that only a later block could change.
    BlocksWaiting,
};

/// What may be learned after its step has been written.
struct Event {
    EventKind kind = EventKind::Note;
    std::string text{};
    std::size_t order = 0;
    std::size_t step = 0;
    Finding finding{};
    /// Only for Interrupted.
    Activity activity = Activity::HostCode;
};

std::string encode(const Setup& setup);
std::string encode(const Event& event);
Setup decodeSetup(std::string_view bytes);
/// Up to the last whole one.
std::vector<Event> decodeEvents(std::string_view bytes);

/// The name in TraceHeader::sources of a file as the compiler has named it.
std::string sourceName(std::string_view compiledName);

} // namespace strideview::channel

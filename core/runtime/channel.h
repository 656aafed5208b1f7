#pragma once

#include "core/trace/step.h"

#include <span>

// A running program and the process that started it talk through files without names. What the
// program has written there survives its crash, and nothing is left behind on the disk.

namespace strideview::channel {

/// The numbers under which the program gets the files. They are well above those of its own files.
enum Descriptor : std::uint8_t {
    /// The program reads an encoded Setup from this file.
    SetupFile = 200,
    /// The program writes its steps to this file as a trace, without their findings.
    TraceFile,
    /// The program appends encoded Events to this file.
    EventFile,
    /// The program's standard output and standard error go to these, and it can read them back.
    OutputFile,
    ErrorFile,
    /// A run keeps here what its launches start from, and a replay reads that.
    LaunchFile,
    /// A replay writes its encoded answer to this file.
    AnswerFile,
};

/// The link in the build folder through which the program's own headers are found.
inline constexpr std::string_view localFolder = "_local_/";

enum class ReplayTask : std::uint8_t {
    /// The process is no replay, and runs the program.
    None,
    Block,
    ExplainCell,
    /// It explains one of the events of a block.
    ExplainEvent,
};

struct ReplayRequest {
    ReplayTask task = ReplayTask::None;
    std::size_t step = 0;
    /// For a cell, this is the block that has written it last, if that is known.
    std::optional<std::uint64_t> block{};
    /// The cell's address and size, or the event's index.
    Address address = 0;
    std::size_t bytes = 0;
    std::uint32_t event = 0;
    /// A block can then be run without those before it.
    bool independentBlocks = false;
};

struct SetupNumbers {
    std::size_t memoryBytes = 0;
    std::size_t traceBytes = 0;
    /// How many of the kernels' accesses get every check.
    std::uint64_t accessBudget = 0;
    /// How many threads may run blocks. 0 means one for each core that the process may use.
    unsigned workers = 0;
    /// The program's output is shown while it runs, so it is to be buffered as on a terminal.
    bool liveOutput = false;
    /// The costs of this many launches are counted. After `costBudget` accesses, they are counted
    /// only in each launch's first block.
    std::size_t costedLaunches = 0;
    std::uint64_t costBudget = 0;
    /// The most that is written to the LaunchFile.
    std::size_t replayBytes = 0;
    ReplayRequest replay{};
};

struct Setup : SetupNumbers {
    TraceHeader header;
};

enum class EventKind : std::uint8_t {
    /// The event replaces any earlier finding that has the same `order`.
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

/// A message from the program. Findings travel this way because they can change after their step
/// has been written.
struct Event {
    EventKind kind = EventKind::Note;
    std::string text{};
    std::size_t order = 0;
    std::size_t step = 0;
    Finding finding{};
    /// Only an Interrupted event has one.
    Activity activity = Activity::HostCode;
};

std::string encode(const Setup& setup);
std::string encode(const Event& event);
Setup decodeSetup(std::string_view bytes);
/// Ignores a last event that is cut off, as it may be when the program was killed.
std::vector<Event> decodeEvents(std::string_view bytes);

/// Turns the compiler's name for a file into the name that it has in TraceHeader::sources.
std::string sourceName(std::string_view compiledName);

} // namespace strideview::channel

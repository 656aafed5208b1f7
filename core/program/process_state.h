#pragma once

#include <cstdint>
#include <sys/types.h>

namespace strideview {

enum class ProcessState : std::uint8_t {
    /// At least one of its threads runs, or is ready to.
    Running,
    /// No thread runs, and one waits in a read from the standard input that it shares with us.
    ReadingInput,
    /// Its threads all sleep, or wait for something else, such as a lock or a child process.
    Blocked,
};

/// What a descendant of this process is doing at this moment, as /proc tells it. Where the system
/// does not show a process's system calls, one that waits for input counts as Blocked.
ProcessState stateOfProcess(pid_t process);

} // namespace strideview

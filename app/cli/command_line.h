#pragma once

namespace strideview {

struct WindowOptions;

/// Shows the window, and returns when it is closed. main() passes this in, so that the commands
/// need not link any widget.
using WindowRunner = void (*)(const WindowOptions&);

/// Does what the arguments ask, and returns the exit status, which is 2 if that could not be done.
int runCommandLine(int count, const char* const* arguments, WindowRunner runWindow);

} // namespace strideview

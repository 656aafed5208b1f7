#pragma once

// The watchdog is a subreaper: an orphan among its descendants becomes its child. No process can
// therefore leave its family tree, whether by setsid() or by forking twice.

namespace strideview::watchdog {

/// Sends a signal to every descendant of this process.
void signalDescendants(int signal);

/// Kills every descendant of this process, and waits until they are gone.
void killDescendants();

} // namespace strideview::watchdog

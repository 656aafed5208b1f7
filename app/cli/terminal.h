#pragma once

#include "core/base/progress.h"

#include <atomic>

namespace strideview {

/// While this object lives, Ctrl+C, SIGTERM and SIGHUP set `stop` instead of ending the process.
/// Only one such object may exist at a time.
class StopOnSignals {
public:
    explicit StopOnSignals(std::atomic<bool>& stop);
    StopOnSignals(const StopOnSignals&) = delete;
    StopOnSignals& operator=(const StopOnSignals&) = delete;
    ~StopOnSignals();
};

/// Shows a percentage on standard error if that is a terminal, and lets Ctrl+C cancel the job.
class TerminalProgress {
public:
    explicit TerminalProgress(const char* activity) : m_activity(activity) {}
    TerminalProgress(const TerminalProgress&) = delete;
    TerminalProgress& operator=(const TerminalProgress&) = delete;
    ~TerminalProgress() { clear(); }

    [[nodiscard]] Progress progress();
    /// Erases the percentage. Call it before anything else is printed.
    void clear();

private:
    const char* m_activity;
    /// The percentage that is shown, or -1 if none is.
    int m_percent = -1;
    std::atomic<bool> m_stop = false;
    StopOnSignals m_signals{m_stop};
};

} // namespace strideview

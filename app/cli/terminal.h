#pragma once

#include "core/base/progress.h"

#include <atomic>

namespace strideview {

/// While it lives, Ctrl+C and the like set `stop` instead of ending this process. One at a time.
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
    /// Before anything else is printed.
    void clear();

private:
    const char* m_activity;
    /// Negative while nothing is shown.
    int m_percent = -1;
    std::atomic<bool> m_stop = false;
    StopOnSignals m_signals{m_stop};
};

} // namespace strideview

#include "app/cli/terminal.h"

#include <csignal>
#include <cstdio>
#include <unistd.h>

namespace strideview {
namespace {

std::atomic<bool>* stopFlag = nullptr;

void handleSignals(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, handler) == SIG_IGN && signal == SIGHUP) {
            std::signal(signal, SIG_IGN); // It was ignored, as under nohup, and must stay so.
        }
    }
}

} // namespace

StopOnSignals::StopOnSignals(std::atomic<bool>& stop) {
    stopFlag = &stop;
    handleSignals([](int) { *stopFlag = true; });
}

StopOnSignals::~StopOnSignals() {
    handleSignals(SIG_DFL);
}

Progress TerminalProgress::progress() {
    return Progress([this, shown = isatty(STDERR_FILENO) == 1](double fraction) {
        if (const int percent = static_cast<int>(100 * fraction); shown && percent > m_percent) {
            m_percent = percent;
            std::fprintf(stderr, "\r%s: %d%%", m_activity, percent);
        }
        return !m_stop;
    });
}

void TerminalProgress::clear() {
    if (std::exchange(m_percent, -1) >= 0) {
        std::fputs("\r\033[K", stderr);
    }
}

} // namespace strideview

#pragma once

#include <QElapsedTimer>

namespace strideview {

/// Measures the frames and sweeps per second of a run. The rates are averages over a period that is
/// long enough to read them, and are zero until the first period has ended.
class RateMeter {
public:
    /// Begins a new period, so that a pause does not count. The last rates stay until it ends.
    void restart();
    void countFrame(std::size_t sweeps);

    [[nodiscard]] double sweepsPerSecond() const { return m_sweepRate; }
    [[nodiscard]] double framesPerSecond() const { return m_frameRate; }

private:
    QElapsedTimer m_period;
    std::size_t m_frames = 0;
    std::size_t m_sweeps = 0;
    double m_frameRate = 0;
    double m_sweepRate = 0;
};

} // namespace strideview

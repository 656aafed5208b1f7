#pragma once

#include "app/jobs/background_job.h"
#include "app/live/frames/viewing.h"

namespace strideview {

class LiveController;

enum class ResultFormat : std::uint8_t {
    /// Every slice.
    Npy,
    /// One slice.
    Csv,
    /// One slice, with a pixel for each cell, in the colours on show.
    Png,
};

/// Saves the Live view's result as it is now, in the background.
class ResultSaver : public QObject {
    Q_OBJECT

public:
    explicit ResultSaver(LiveController& controller, QObject* parent = nullptr);

    void save(const QString& path, ResultFormat format, std::size_t slice, const Viewing& viewing);
    [[nodiscard]] BackgroundJob& job() { return m_job; }

signals:
    void saved(const QString& path);
    void failed(const QString& message);

private:
    LiveController& m_controller;
    BackgroundJob m_job;
};

} // namespace strideview

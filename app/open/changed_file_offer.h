#pragma once

#include "app/look/notice_bar.h"
#include "core/formats/read_options.h"

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

namespace strideview {

/// Appears when a matrix file that is open has changed on disk, and offers to read it again.
class ChangedFileOffer : public NoticeBar {
    Q_OBJECT

public:
    explicit ChangedFileOffer(QWidget* parent = nullptr);

    /// The file has just been read in that way. With an empty path, nothing is watched.
    void watch(const QString& path, const ReadOptions& reading = {});

signals:
    void accepted(const QString& path, const strideview::ReadOptions& reading);

private:
    void lookAtDisk();

    QString m_path;
    ReadOptions m_reading;
    /// The file's time and size when it was last looked at.
    std::pair<QDateTime, qint64> m_stamp;
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
};

} // namespace strideview

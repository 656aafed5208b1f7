#include "app/open/changed_file_offer.h"

#include <QFileInfo>
#include <QToolButton>

namespace strideview {
namespace {

std::pair<QDateTime, qint64> stampOf(const QString& path) {
    const QFileInfo file(path);
    return {file.lastModified(), file.size()};
}

} // namespace

ChangedFileOffer::ChangedFileOffer(QWidget* parent) : NoticeBar("changedFile", parent) {
    connect(addButton("Read it again", "readAgain", "Open the file as it is now"),
            &QToolButton::clicked, this,
            [this] { emit accepted(QString(m_path), ReadOptions(m_reading)); });
    connect(addButton("Dismiss", "keepOldFile", "Keep what was read before"), &QToolButton::clicked,
            this, &QWidget::hide);
    // A program writes its file in many steps, and is given time to finish.
    m_settling.setInterval(300);
    m_settling.setSingleShot(true);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!m_settling.isActive()) {
            m_settling.start();
        }
    });
    connect(&m_settling, &QTimer::timeout, this, &ChangedFileOffer::lookAtDisk);
}

void ChangedFileOffer::watch(const QString& path, const ReadOptions& reading) {
    if (const QStringList watched = m_watcher.files() + m_watcher.directories();
        !watched.isEmpty()) {
        m_watcher.removePaths(watched);
    }
    m_path = path;
    m_reading = reading;
    m_stamp = stampOf(path);
    setText({});
    lookAtDisk();
}

void ChangedFileOffer::lookAtDisk() {
    if (m_path.isEmpty() || !QFileInfo::exists(m_path)) {
        return;
    }
    // A file that is replaced drops out of the watch, and only its folder tells of its return.
    m_watcher.addPaths({m_path, QFileInfo(m_path).absolutePath()});
    if (const auto now = stampOf(m_path); std::exchange(m_stamp, now) != now) {
        setText(QFileInfo(m_path).fileName() + " has changed on disk since it was read.");
    }
}

} // namespace strideview

#include "core/formats/output_file.h"

#include "core/base/error.h"

#include <QFileInfo>
#include <cerrno>
#include <unistd.h>

namespace strideview {

OutputFile::OutputFile(const QString& path) : m_file(path) {
    // The rename at the end would put a plain file in the place of a device or a pipe.
    if (const QFileInfo info(path); info.exists() && !info.isFile()) {
        throw Error(path.toStdString() + ": cannot be written: it is not a plain file");
    }
    if (!m_file.open(QIODevice::WriteOnly)) {
        fail(m_file.errorString());
    }
}

void OutputFile::write(std::span<const std::byte> bytes) {
    if (m_file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)) !=
        std::ssize(bytes)) {
        // After a write that succeeded in part, as on a disk that fills, only errno has the cause.
        fail(qt_error_string(errno));
    }
}

void OutputFile::commit() {
    // Qt 6.4's commit() does not notice when its own flush or sync fails. A network file system may
    // report a full disk only at the sync.
    if (!m_file.flush() || (fdatasync(m_file.handle()) != 0 && errno != EINVAL)) {
        fail(qt_error_string(errno));
    }
    if (!m_file.commit()) {
        fail(m_file.errorString());
    }
}

void OutputFile::fail(const QString& cause) const {
    throw Error((m_file.fileName() + ": cannot be written: " + cause).toStdString());
}

} // namespace strideview

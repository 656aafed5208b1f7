#include "core/formats/output_file.h"

#include "core/base/error.h"

#include <QFileInfo>

namespace strideview {

OutputFile::OutputFile(const QString& path) : m_file(path) {
    // The rename at the end would put a plain file in the place of a device or a pipe.
    if (const QFileInfo info(path); info.exists() && !info.isFile()) {
        throw Error(path.toStdString() + ": cannot be written: it is not a plain file");
    }
    if (!m_file.open(QIODevice::WriteOnly)) {
        fail();
    }
}

void OutputFile::write(std::span<const std::byte> bytes) {
    if (m_file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)) !=
        std::ssize(bytes)) {
        fail();
    }
}

void OutputFile::commit() {
    // Qt 6.4's commit() does not notice when its own last flush fails.
    if (!m_file.flush() || !m_file.commit()) {
        fail();
    }
}

void OutputFile::fail() const {
    throw Error((m_file.fileName() + ": cannot be written: " + m_file.errorString()).toStdString());
}

} // namespace strideview

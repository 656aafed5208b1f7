#include "core/program/build_directory.h"

#include "core/base/error.h"
#include "core/program/installation.h"
#include "core/runtime/channel.h"

#include <QDir>
#include <fmt/core.h>

namespace strideview {

BuildDirectory::BuildDirectory(const QString& headerFolder)
    : m_folder(QDir::temp().filePath("strideview-XXXXXX")) {
    const QString link = QString::fromUtf8(QByteArrayView(channel::localFolder)).chopped(1);
    if (!m_folder.isValid() || !QFile::link(headerFolder, path(link)) ||
        !QFile::link(supportFile("wrapped.txt"), path("wrapped.txt"))) {
        throw Error(fmt::format("the program cannot be built in {}: {}",
                                QDir::tempPath().toStdString(),
                                m_folder.errorString().toStdString()));
    }
}

void BuildDirectory::write(const QString& name, const QByteArray& bytes) const {
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush()) {
        throw Error(fmt::format("the program cannot be built in {}: {}",
                                QDir::tempPath().toStdString(), file.errorString().toStdString()));
    }
}

void BuildDirectory::writeSource(const std::string& ownName, const QString& text) const {
    std::string name;
    for (const char byte : ownName) {
        name += byte == '"' || byte == '\\' || byte == '\n' ? fmt::format("\\{:03o}", byte)
                                                            : std::string(1, byte);
    }
    write(sourceName, QByteArray::fromStdString("#line 1 \"" + name + "\"\n") + text.toUtf8());
}

} // namespace strideview

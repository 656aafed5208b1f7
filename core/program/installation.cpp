#include "core/program/installation.h"

#include <QDir>

namespace strideview {

QString installedPath(const QString& relative) {
    // The commands run without a QCoreApplication, so applicationDirPath() cannot be asked.
    const QFileInfo executable(QFile::symLinkTarget("/proc/self/exe"));
    return QDir::cleanPath(executable.path() + "/../" + relative);
}

} // namespace strideview

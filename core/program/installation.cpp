#include "core/program/installation.h"

#include "core/base/error.h"

#include <QDir>
#include <QStandardPaths>

namespace strideview {

QString installedPath(const QString& relative) {
    // The commands run without a QCoreApplication, so applicationDirPath() cannot be asked.
    const QFileInfo executable(QFile::symLinkTarget("/proc/self/exe"));
    return QDir::cleanPath(executable.path() + "/../" + relative);
}

QString supportFile(const QString& name) {
    const QString path = installedPath("lib/strideview/" + name);
    if (!QFileInfo::exists(path)) {
        throw Error(path.toStdString() + " is missing, and programs cannot be run without it");
    }
    return path;
}

QString findNvcc() {
    const QStringList folders =
        QStringList{qEnvironmentVariable("CUDA_PATH", "/nonexistent") + "/bin"} +
        qEnvironmentVariable("PATH").split(':') + QStringList{"/usr/local/cuda/bin"};
    return QStandardPaths::findExecutable("nvcc", folders);
}

} // namespace strideview

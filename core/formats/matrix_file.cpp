#include "core/formats/matrix_file.h"

#include "core/base/error.h"
#include "core/formats/npy.h"
#include "core/formats/text_table.h"

#include <QFile>
#include <QFileInfo>

namespace strideview {

LoadedMatrix readMatrixFile(const QString& path, const Progress& progress) {
    return aboutFile(path.toStdString(), [&]() -> LoadedMatrix {
        if (const QFileInfo info(path); info.exists() && !info.isFile()) {
            throw Error(info.isDir() ? "this is a folder, not a file" : "this is not a plain file");
        }
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly)) {
            throw Error(file.errorString().toStdString());
        }
        if (file.size() == 0) {
            throw Error("the file is empty");
        }
        if (path.endsWith(".npy", Qt::CaseInsensitive) || startsAsNpy(file)) {
            return {readNpy(file, progress), {}};
        }
        return readTextTable(file, progress);
    });
}

} // namespace strideview

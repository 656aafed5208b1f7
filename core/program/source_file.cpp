#include "core/base/error.h"
#include "core/base/text.h"
#include "core/program/program.h"

#include <QFile>
#include <QTextStream>

namespace strideview {

QString readSource(const QString& path) {
    return aboutFile(path.toStdString(), [&] {
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly)) {
            throw Error(file.errorString().toStdString());
        }
        const QByteArray bytes = file.read(largestSourceBytes + 1);
        if (static_cast<std::size_t>(bytes.size()) > largestSourceBytes) {
            throw Error("a program may have at most " + byteSize(largestSourceBytes));
        }
        QString text = QTextStream(bytes).readAll();
        if (text.contains(QChar::Null)) {
            throw Error("this is not a text file");
        }
        return text;
    });
}

} // namespace strideview

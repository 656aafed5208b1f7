#include "app/jobs/stored_source.h"

#include "core/base/error.h"
#include "core/program/program.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QStringEncoder>

namespace strideview {
namespace {

/// Matches everything that QTextDocument takes for the end of a line.
const QRegularExpression& lineEnd() {
    static const QRegularExpression pattern(R"(\r\n|[\r\n\x{2029}\x{FDD0}\x{FDD1}])");
    return pattern;
}

QString withLineEndsOf(const QString& original, const QString& text) {
    QHash<QStringView, QList<QStringView>> endsOfLine;
    QHash<QStringView, int> uses;
    qsizetype start = 0;
    for (const QRegularExpressionMatch& match : lineEnd().globalMatch(original)) {
        const QStringView end =
            QStringView(original).sliced(match.capturedStart(), match.capturedLength());
        endsOfLine[QStringView(original).sliced(start, match.capturedStart() - start)] << end;
        ++uses[end];
        start = match.capturedEnd();
    }
    const QStringView commonest =
        std::ranges::max(std::initializer_list<QStringView>{u"\n", u"\r\n", u"\r"}, {},
                         [&uses](QStringView end) { return uses.value(end); });

    QList<QStringView> lines = QStringView(text).split(u'\n');
    const QStringView unended = lines.takeLast();
    QString result;
    for (const QStringView line : lines) {
        QList<QStringView>& ends = endsOfLine[line];
        result.append(line).append(ends.isEmpty() ? commonest : ends.takeFirst());
    }
    return result.append(unended);
}

} // namespace

bool isProgramPath(const QString& path) {
    return path.endsWith(".cu", Qt::CaseInsensitive) || isSourceName(path);
}

StoredSource loadSource(const QString& path) {
    const QFileInfo info(path);
    if (info.exists() && !info.isFile()) {
        throw Error(path.toStdString() + ": it is not a plain file");
    }
    // The bytes come first: if the file changes between the two reads, it counts as changed since.
    QFile file(path);
    const QByteArray bytes =
        file.open(QIODevice::ReadOnly) ? file.read(largestSourceBytes) : QByteArray();
    return {info.absoluteFilePath(), readSource(path), bytes};
}

QString editorText(const QString& text) {
    return QString(text).replace(lineEnd(), "\n");
}

QByteArray encodeLike(const StoredSource& stored, const QString& text) {
    const auto marked = QStringConverter::encodingForData(stored.bytes);
    QStringEncoder encoder(marked.value_or(QStringConverter::Utf8),
                           marked ? QStringConverter::Flag::WriteBom
                                  : QStringConverter::Flag::Default);
    const QString ended = withLineEndsOf(stored.text, text);
    return encoder(ended);
}

} // namespace strideview

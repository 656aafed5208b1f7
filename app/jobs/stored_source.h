#pragma once

#include <QString>

namespace strideview {

/// A program as its file holds it.
struct StoredSource {
    /// This is empty for a program that has no file.
    QString path;
    /// The decoded text, which still has the file's own line ends.
    QString text;
    QByteArray bytes{};
};

bool isProgramPath(const QString& path);

/// Throws an Error that names the file.
StoredSource loadSource(const QString& path);

/// Returns the text as an editor holds it, in which every line ends in a line feed alone.
QString editorText(const QString& text);

/// Returns the editor's `text` in the encoding of `stored`. Lines that were there keep their own
/// ends, and new ones get the file's commonest line end.
QByteArray encodeLike(const StoredSource& stored, const QString& text);

} // namespace strideview

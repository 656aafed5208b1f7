#pragma once

#include <QString>

namespace strideview {

/// A program as its file holds it.
struct StoredSource {
    /// Empty for a program that has no file.
    QString path;
    /// With the file's own line ends.
    QString text;
    QByteArray bytes{};
};

bool isProgramPath(const QString& path);

/// Throws an Error that names the file.
StoredSource loadSource(const QString& path);

/// As an editor holds it: every line ends in a line feed alone.
QString editorText(const QString& text);

/// The editor's `text` in the encoding of `stored`. Lines that were there keep their own ends, and
/// new ones get the commonest.
QByteArray encodeLike(const StoredSource& stored, const QString& text);

} // namespace strideview

#pragma once

#include <QLockFile>
#include <QString>
#include <memory>
#include <optional>

namespace strideview {

/// Text that has not been saved.
struct Draft {
    /// Of the program; empty if it has no file.
    QString path;
    QString text;
    /// Of the file that the text was edited from.
    QByteArray digest;
};

/// Keeps a Draft on disk, beyond its own life and the process's. A lock tells other windows that
/// its owner is still there.
class DraftFile {
public:
    /// A new one; nothing is on disk before write().
    DraftFile();
    explicit DraftFile(const QString& path);

    /// The latest readable one whose owner is gone, now locked; null if there is none.
    static std::unique_ptr<DraftFile> abandoned();

    /// Throws an Error that names the file.
    void write(const Draft& draft);
    [[nodiscard]] const Draft& draft() const { return m_draft; }
    void remove();

private:
    bool claim();

    QString m_path;
    QLockFile m_lock;
    Draft m_draft;
};

} // namespace strideview

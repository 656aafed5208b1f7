#include "core/program/header_cache.h"

#include <QStandardPaths>
#include <sys/time.h>
#include <xxhash.h>

namespace strideview {
namespace {

/// A host's and a device's file for each of 12 combinations of headers.
constexpr qsizetype mostCachedFiles = 24;

QString prefixFor(const QByteArray& key) {
    return QString::number(XXH3_64bits(key.constData(), static_cast<std::size_t>(key.size())), 16) +
           '-';
}

/// The name that a file with these contents has in the cache, or nothing if it cannot be read.
std::optional<QString> cachedName(const QByteArray& key, const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return std::nullopt;
    }
    XXH64_hash_t checksum = 0;
    QByteArray buffer(qsizetype{256} << 10, Qt::Uninitialized);
    qint64 count = 0;
    while ((count = file.read(buffer.data(), buffer.size())) > 0) {
        checksum =
            XXH3_64bits_withSeed(buffer.constData(), static_cast<std::size_t>(count), checksum);
    }
    if (count < 0) {
        return std::nullopt;
    }
    return prefixFor(key) + QString::number(checksum, 16) + ".pch";
}

} // namespace

HeaderCache::HeaderCache()
    : m_folder(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) +
               "/strideview/headers") {}

std::optional<QString> HeaderCache::find(const QByteArray& key) const {
    for (const QString& name : namesFor(key)) {
        QString path = m_folder.absoluteFilePath(name);
        if (cachedName(key, path) == name) {
            utimes(QFile::encodeName(path).constData(), nullptr); // It counts as recently used.
            return path;
        }
        QFile::remove(path);
    }
    return std::nullopt;
}

bool HeaderCache::writable() const {
    return m_folder.mkpath(".") && QFileInfo(m_folder.path()).isWritable();
}

void HeaderCache::store(const QByteArray& key, const QString& path) const {
    // This also clears away, in time, whatever a killed run or another version has left.
    for (const QFileInfo& old :
         QDir(m_folder.path()).entryInfoList(QDir::Files, QDir::Time).mid(mostCachedFiles - 1)) {
        QFile::remove(old.filePath());
    }
    if (const std::optional<QString> name = cachedName(key, path)) {
        QFile::copy(path, m_folder.filePath(*name)); // It renames a complete temporary file.
    }
}

void HeaderCache::remove(const QByteArray& key) const {
    for (const QString& name : namesFor(key)) {
        QFile::remove(m_folder.filePath(name));
    }
}

QStringList HeaderCache::namesFor(const QByteArray& key) const {
    return m_folder.entryList({prefixFor(key) + "*.pch"}, QDir::Files, QDir::Time);
}

} // namespace strideview

#include "app/program/file/draft_file.h"

#include "core/formats/output_file.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace strideview {
namespace {

QDir folder() {
    return {QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) +
            "/strideview/drafts"};
}

} // namespace

DraftFile::DraftFile()
    : DraftFile(folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")) {}

DraftFile::DraftFile(const QString& path) : m_path(path), m_lock(path + ".lock") {
    m_lock.setStaleLockTime(0); // stale when its process is gone, never by age
}

std::unique_ptr<DraftFile> DraftFile::abandoned() {
    for (const QFileInfo& entry : folder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        if (auto file = std::make_unique<DraftFile>(entry.filePath()); file->claim()) {
            return file;
        }
    }
    return nullptr;
}

bool DraftFile::claim() {
    QFile file(m_path);
    if (!m_lock.tryLock() || !file.open(QIODevice::ReadOnly)) {
        return false;
    }
    const QJsonObject fields = QJsonDocument::fromJson(file.readAll()).object();
    m_draft = {fields["path"].toString(), fields["text"].toString(),
               fields["digest"].toString().toLatin1()};
    return fields["text"].isString();
}

void DraftFile::write(const Draft& draft) {
    if (!m_lock.isLocked()) {
        folder().mkpath(".");
        m_lock.tryLock();
    }
    const QByteArray bytes = QJsonDocument({{"path", draft.path},
                                            {"text", draft.text},
                                            {"digest", QString::fromLatin1(draft.digest)}})
                                 .toJson();
    OutputFile output(m_path);
    output.write(std::as_bytes(std::span(bytes)));
    output.commit();
    m_draft = draft;
}

void DraftFile::remove() {
    QFile::remove(m_path);
    m_lock.unlock();
}

} // namespace strideview

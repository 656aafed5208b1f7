#include "app/program/file/program_file.h"

#include "core/base/error.h"
#include "core/formats/output_file.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QTextCursor>
#include <QTextDocument>

namespace strideview {
namespace {

QByteArray digestOf(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
}

/// Lets a stream of events through once in a while, where a restart would hold them all back.
void startUnlessActive(QTimer& timer) {
    if (!timer.isActive()) {
        timer.start();
    }
}

} // namespace

ProgramFile::ProgramFile(QTextDocument& document, QObject* parent)
    : QObject(parent), m_document(document) {
    // Other editors save in several steps, between which the file is empty or missing.
    m_diskTimer.setInterval(200);
    m_diskTimer.setSingleShot(true);
    m_draftTimer.setInterval(500);
    m_draftTimer.setSingleShot(true);
    const auto lookSoon = [this] { startUnlessActive(m_diskTimer); };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, lookSoon);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, lookSoon);
    connect(&m_diskTimer, &QTimer::timeout, this, &ProgramFile::lookAtDisk);
    connect(&m_draftTimer, &QTimer::timeout, this, &ProgramFile::keepDraft);
    connect(&document, &QTextDocument::contentsChanged, this, &ProgramFile::noteEdit);
}

QString ProgramFile::name() const {
    return path().isEmpty() ? "untitled.cu" : QFileInfo(path()).fileName();
}

void ProgramFile::adopt(StoredSource source) {
    m_stored = std::move(source);
    m_storedText = editorText(m_stored.text);
    m_digest = digestOf(m_stored.bytes);
    m_disk = DiskState::Same;
    if (const QStringList watched = m_watcher.files() + m_watcher.directories();
        !watched.isEmpty()) {
        m_watcher.removePaths(watched);
    }
    m_diskTimer.start();
}

void ProgramFile::open(StoredSource source) {
    adopt(std::move(source));
    m_document.setPlainText(m_storedText);
    keepDraft();
    emit stateChanged();
}

void ProgramFile::recover(std::unique_ptr<DraftFile> draft) {
    const Draft found = draft->draft();
    StoredSource source{found.path, {}};
    try {
        source = found.path.isEmpty() ? source : loadSource(found.path);
    } catch (const Error& error) {
        emit failed(error.what());
    }
    open(std::move(source));
    m_draft = std::move(draft);
    m_digest = found.digest;
    replaceText(found.text);
    m_draftTimer.start();
}

void ProgramFile::reload() {
    adopt(loadSource(path()));
    replaceText(m_storedText);
    keepDraft();
    emit stateChanged();
}

void ProgramFile::save(const QString& path) {
    const QByteArray bytes =
        edited() || m_stored.bytes.isEmpty() ? encodeLike(m_stored, m_text) : m_stored.bytes;
    OutputFile output(path);
    output.write(std::as_bytes(std::span(bytes)));
    output.commit();
    adopt({QFileInfo(path).absoluteFilePath(), QTextStream(bytes).readAll(), bytes});
    m_storedText = m_text;
    keepDraft();
    emit stateChanged();
}

bool ProgramFile::losesBytes() const {
    return edited() && !path().isEmpty() && encodeLike(m_stored, m_storedText) != m_stored.bytes;
}

DiskState ProgramFile::stateOnDisk() const {
    if (path().isEmpty()) {
        return DiskState::Same;
    }
    if (!QFileInfo(path()).isFile()) {
        return DiskState::Removed;
    }
    QFile file(path());
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const bool same =
        file.open(QIODevice::ReadOnly) && hash.addData(&file) && hash.result().toHex() == m_digest;
    return same ? DiskState::Same : DiskState::Changed;
}

void ProgramFile::replaceText(const QString& text) {
    // Only what differs, so that the caret and the scroll position stay.
    const auto head = std::ranges::mismatch(std::as_const(m_text), text).in1 - m_text.cbegin();
    const auto tail =
        std::mismatch(m_text.crbegin(), m_text.crend() - head, text.crbegin(), text.crend() - head)
            .first -
        m_text.crbegin();
    QTextCursor cursor(&m_document);
    cursor.setPosition(static_cast<int>(head));
    cursor.setPosition(static_cast<int>(m_text.size() - tail), QTextCursor::KeepAnchor);
    cursor.insertText(text.sliced(head, text.size() - head - tail));
}

void ProgramFile::noteEdit() {
    // toPlainText() would turn no-break spaces into spaces.
    QString text = m_document.toRawText().replace(QChar::ParagraphSeparator, u'\n');
    if (text != m_text) {
        m_text = std::move(text);
        startUnlessActive(m_draftTimer);
        emit textChanged();
        emit stateChanged();
    }
}

void ProgramFile::lookAtDisk() {
    if (path().isEmpty()) {
        return;
    }
    // A file that is replaced drops out of the watch, and only its folder tells of its return.
    m_watcher.addPaths({path(), QFileInfo(path()).path()});
    const DiskState before = std::exchange(m_disk, stateOnDisk());
    if (m_disk == DiskState::Changed && !edited()) {
        try {
            reload();
            emit savedElsewhere();
        } catch (const Error& error) {
            if (before != m_disk) {
                emit failed(error.what());
            }
        }
    }
    if (before != m_disk) {
        keepDraft();
        emit stateChanged();
    }
}

void ProgramFile::keepDraft() {
    m_draftTimer.stop();
    if (!unsaved()) {
        m_draft->remove();
        return;
    }
    try {
        m_draft->write({path(), m_text, m_digest});
        m_draftFailed = false;
    } catch (const Error& error) {
        if (!std::exchange(m_draftFailed, true)) {
            emit failed(QString("no recovery draft of your edits is kept: ") + error.what());
        }
    }
}

} // namespace strideview

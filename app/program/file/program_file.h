#pragma once

#include "app/jobs/stored_source.h"
#include "app/program/file/draft_file.h"

#include <QFileSystemWatcher>
#include <QTimer>

class QTextDocument;

namespace strideview {

enum class DiskState : std::uint8_t { Same, Changed, Removed };

/// Ties the editor's document to its file. It follows the file while there are no edits, and keeps
/// a draft while there are.
class ProgramFile : public QObject {
    Q_OBJECT

public:
    explicit ProgramFile(QTextDocument& document, QObject* parent = nullptr);

    /// Drops any edits, with their draft and the undo history.
    void open(StoredSource source);
    /// Opens the draft's file, with the draft as an edit of it.
    void recover(std::unique_ptr<DraftFile> draft);
    /// Takes what is on disk, as an edit that can be undone. Throws an Error that names the file.
    void reload();
    /// Whole or not at all. Throws an Error that names the file.
    void save(const QString& path);

    /// Empty until it has a file.
    [[nodiscard]] const QString& path() const { return m_stored.path; }
    [[nodiscard]] QString name() const;
    [[nodiscard]] const QString& text() const { return m_text; }
    /// The editor holds the only copy of the text.
    [[nodiscard]] bool unsaved() const { return edited() || m_disk == DiskState::Removed; }
    /// Saving would replace bytes of the file that are not valid in its encoding.
    [[nodiscard]] bool losesBytes() const;
    /// As last seen.
    [[nodiscard]] DiskState diskState() const { return m_disk; }
    /// Looks now.
    [[nodiscard]] DiskState stateOnDisk() const;

signals:
    void textChanged();
    /// Another program has saved the file, and the editor now holds what it saved.
    void savedElsewhere();
    /// The name, unsaved() or diskState() may have changed.
    void stateChanged();
    void failed(const QString& message);

private:
    [[nodiscard]] bool edited() const { return m_text != m_storedText; }
    void adopt(StoredSource source);
    void replaceText(const QString& text);
    void noteEdit();
    void lookAtDisk();
    void keepDraft();

    QTextDocument& m_document;
    StoredSource m_stored;
    QString m_storedText;
    QString m_text;
    /// Of the bytes that the text was edited from.
    QByteArray m_digest;
    DiskState m_disk = DiskState::Same;
    QFileSystemWatcher m_watcher;
    QTimer m_diskTimer;
    std::unique_ptr<DraftFile> m_draft = std::make_unique<DraftFile>();
    QTimer m_draftTimer;
    bool m_draftFailed = false;
};

} // namespace strideview

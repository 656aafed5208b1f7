#pragma once

#include "core/trace/step.h"

#include <QObject>
#include <map>

class QStackedWidget;

namespace strideview {

class CodeEditor;
class ProgramFile;

/// A program's files besides the first. Each gets an editor when it is first shown.
class OtherFiles : public QObject {
    Q_OBJECT

public:
    struct Page {
        CodeEditor* editor;
        /// It is null if the editor only shows the text of a run.
        ProgramFile* file;
    };

    /// The editors become pages of `editors`.
    explicit OtherFiles(QStackedWidget& editors);

    /// Files are opened from this folder. With none, and for one that is not on disk, the text of
    /// the run is shown, and cannot be changed.
    void setFolder(const QString& folder) { m_folder = folder; }
    const Page& open(const SourceFile& source);
    /// Drops all pages and their edits, without asking.
    void clear();

    [[nodiscard]] const std::map<std::string, Page>& pages() const { return m_pages; }
    /// The texts that are not saved.
    [[nodiscard]] std::vector<SourceFile> edited() const;

signals:
    void textChanged();
    /// A file may have become saved or unsaved, or have changed on disk.
    void stateChanged();
    void failed(const QString& message);

private:
    ProgramFile* load(const std::string& name, CodeEditor& editor);

    QStackedWidget& m_editors;
    QString m_folder;
    std::map<std::string, Page> m_pages;
};

} // namespace strideview

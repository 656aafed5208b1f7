#pragma once

#include <QWidget>

class QLabel;
class QToolButton;

namespace strideview {

class FileTabs;
class NoticeBar;
class ProgramFile;
class SourceView;

/// The rows above the source: its files, saving and closing, and news of the file on disk.
class FileBar : public QWidget {
    Q_OBJECT

public:
    /// `file` is the program's first, and `source` has the others.
    FileBar(ProgramFile& file, SourceView& source, QWidget* parent = nullptr);

    /// Names the source of a saved trace, which cannot be saved. Empty for a program.
    void setTraceSource(const QString& name);
    /// Asks about unsaved edits. False if the program is to stay open.
    bool mayLeave();

signals:
    void findWanted();
    void closeWanted();
    void saved(const QString& path);
    void failed(const QString& message);

private:
    /// The file on show, or null if that is only the text of a run.
    [[nodiscard]] ProgramFile* shownFile() const;
    bool attempt(bool (*action)(ProgramFile&, QWidget*), ProgramFile& file);
    void refresh();

    ProgramFile& m_file;
    SourceView& m_source;
    QString m_traceSource;
    FileTabs* m_tabs;
    QLabel* m_name;
    QToolButton* m_save;
    QToolButton* m_saveAs;
    NoticeBar* m_diskNotice;
    QToolButton* m_reload;
};

} // namespace strideview

#pragma once

#include <QWidget>

class QLabel;
class QToolButton;

namespace strideview {

class NoticeBar;
class ProgramFile;

/// The row above the source: what it shows, saving and closing, and news of the file on disk.
class FileBar : public QWidget {
    Q_OBJECT

public:
    explicit FileBar(ProgramFile& file, QWidget* parent = nullptr);

    /// Names the source of a saved trace, which cannot be saved. Empty for a program.
    void setTraceSource(const QString& name);
    /// Names the header on show, and offers the way back. Empty for the main file.
    void setHeader(const QString& name);
    /// Asks about unsaved edits. False if the program is to stay open.
    bool mayLeave();

signals:
    void mainFileWanted();
    void findWanted();
    void closeWanted();
    void saved(const QString& path);
    void failed(const QString& message);

private:
    bool attempt(bool (*action)(ProgramFile&, QWidget*));
    void refresh();

    ProgramFile& m_file;
    QString m_traceSource;
    QString m_header;
    QToolButton* m_back;
    QLabel* m_name;
    QToolButton* m_save;
    QToolButton* m_saveAs;
    NoticeBar* m_diskNotice;
    QToolButton* m_reload;
};

} // namespace strideview

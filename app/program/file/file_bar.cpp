#include "app/program/file/file_bar.h"

#include "app/look/notice_bar.h"
#include "app/look/shortcuts.h"
#include "app/look/widgets.h"
#include "app/program/file/program_file.h"
#include "app/program/file/save_questions.h"
#include "core/base/error.h"

#include <QBoxLayout>

namespace strideview {

FileBar::FileBar(ProgramFile& file, QWidget* parent)
    : QWidget(parent),
      m_file(file),
      m_back(makeButton("←  Back", "backToProgram", "Show the program's main file again")),
      m_name(new ElidedLabel("quiet")),
      m_save(makeButton("Save", "saveProgram", "Save the program (Ctrl+S)")),
      m_saveAs(makeButton("Save as…", "saveProgramAs",
                          "Save the program under another name (Ctrl+Shift+S)")),
      m_diskNotice(new NoticeBar("diskNotice")),
      m_reload(m_diskNotice->addButton("Reload", "reload",
                                       "Take the text on disk; Undo brings yours back")) {
    auto* find = makeButton("Find", "findInSource", "Find text in the source (Ctrl+F)");
    auto* close = makeButton("Close", "closeProgram", "Go back to the sample (Ctrl+W)");
    m_name->setObjectName("sourceName");
    m_back->setProperty("role", "outlined");
    auto* row = new QHBoxLayout;
    row->setContentsMargins(10, 0, 6, 2);
    row->setSpacing(0);
    row->addWidget(m_back);
    row->addSpacing(6);
    row->addWidget(m_name, 1);
    for (QToolButton* button : {find, m_save, m_saveAs, close}) {
        row->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(row);
    layout->addWidget(m_diskNotice);

    addShortcut(m_save, QKeySequence::Save);
    addShortcut(m_saveAs, QKeySequence("Ctrl+Shift+S"));
    addShortcut(close, QKeySequence("Ctrl+W"));
    connect(m_save, &QToolButton::clicked, this, [this] { attempt(saveProgram); });
    connect(m_saveAs, &QToolButton::clicked, this, [this] { attempt(saveProgramAs); });
    connect(m_reload, &QToolButton::clicked, this, [this] {
        try {
            m_file.reload();
        } catch (const Error& error) {
            emit failed(error.what());
        }
    });
    connect(find, &QToolButton::clicked, this, &FileBar::findWanted);
    connect(close, &QToolButton::clicked, this, &FileBar::closeWanted);
    connect(m_back, &QToolButton::clicked, this, &FileBar::mainFileWanted);
    connect(&file, &ProgramFile::stateChanged, this, &FileBar::refresh);
    refresh();
}

void FileBar::setTraceSource(const QString& name) {
    m_traceSource = name;
    refresh();
}

void FileBar::setHeader(const QString& name) {
    m_header = name;
    refresh();
}

bool FileBar::mayLeave() {
    return !m_file.unsaved() || attempt(settleEdits);
}

bool FileBar::attempt(bool (*action)(ProgramFile&, QWidget*)) {
    try {
        const bool done = action(m_file, this);
        if (done && !m_file.unsaved()) {
            emit saved(m_file.path());
        }
        return done;
    } catch (const Error& error) {
        emit failed(error.what());
        return false;
    }
}

void FileBar::refresh() {
    const bool editable = m_traceSource.isEmpty();
    const QString name = editable ? m_file.name() : m_traceSource;
    m_back->setVisible(!m_header.isEmpty());
    m_save->setVisible(editable);
    m_saveAs->setVisible(editable);
    if (!m_header.isEmpty()) {
        m_name->setText(m_header + " · read-only");
    } else if (!editable) {
        m_name->setText(name + " · read-only, from the trace");
    } else {
        m_name->setText(m_file.unsaved() ? name + " · not saved" : name);
    }

    const DiskState disk = m_file.diskState();
    m_reload->setVisible(disk == DiskState::Changed);
    m_diskNotice->setText(disk == DiskState::Changed   ? "Another program has changed this file."
                          : disk == DiskState::Removed ? "This file is no longer on disk."
                                                       : "");
}

} // namespace strideview

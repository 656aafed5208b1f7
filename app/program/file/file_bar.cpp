#include "app/program/file/file_bar.h"

#include "app/look/notice_bar.h"
#include "app/look/shortcuts.h"
#include "app/look/widgets.h"
#include "app/program/editor/file_tabs.h"
#include "app/program/editor/source_view.h"
#include "app/program/file/other_files.h"
#include "app/program/file/program_file.h"
#include "app/program/file/save_questions.h"
#include "core/base/error.h"

#include <QBoxLayout>

namespace strideview {

FileBar::FileBar(ProgramFile& file, SourceView& source, QWidget* parent)
    : QWidget(parent),
      m_file(file),
      m_source(source),
      m_tabs(new FileTabs(source)),
      m_name(new ElidedLabel("quiet")),
      m_save(makeButton("Save", "saveProgram", "Save this file (Ctrl+S)")),
      m_saveAs(makeButton("Save as…", "saveProgramAs",
                          "Save the program under another name (Ctrl+Shift+S)")),
      m_diskNotice(new NoticeBar("diskNotice")),
      m_reload(m_diskNotice->addButton("Reload", "reload",
                                       "Take the text on disk; Undo brings yours back")) {
    auto* find = makeButton("Find", "findInSource", "Find text in the source (Ctrl+F)");
    auto* close = makeButton("Close", "closeProgram", "Go back to the sample (Ctrl+W)");
    m_name->setObjectName("sourceName");
    auto* row = new QHBoxLayout;
    row->setContentsMargins(10, 0, 6, 2);
    row->setSpacing(0);
    row->addSpacing(6);
    row->addWidget(m_name, 1);
    for (QToolButton* button : {find, m_save, m_saveAs, close}) {
        row->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(row);
    layout->addWidget(m_tabs);
    layout->addWidget(m_diskNotice);

    addShortcut(m_save, QKeySequence::Save);
    addShortcut(m_saveAs, QKeySequence("Ctrl+Shift+S"));
    addShortcut(close, QKeySequence("Ctrl+W"));
    connect(m_save, &QToolButton::clicked, this, [this] {
        if (ProgramFile* shown = shownFile()) {
            attempt(saveProgram, *shown);
        }
    });
    connect(m_saveAs, &QToolButton::clicked, this, [this] { attempt(saveProgramAs, m_file); });
    connect(m_reload, &QToolButton::clicked, this, [this] {
        try {
            shownFile()->reload();
        } catch (const Error& error) {
            emit failed(error.what());
        }
    });
    connect(find, &QToolButton::clicked, this, &FileBar::findWanted);
    connect(close, &QToolButton::clicked, this, &FileBar::closeWanted);
    connect(&source, &SourceView::filesChanged, this, &FileBar::refresh);
    connect(&file, &ProgramFile::stateChanged, this, &FileBar::refresh);
    refresh();
}

void FileBar::setTraceSource(const QString& name) {
    m_traceSource = name;
    refresh();
}

ProgramFile* FileBar::shownFile() const {
    const auto& pages = m_source.others().pages();
    const auto page = pages.find(m_source.shownName());
    return page != pages.end() ? page->second.file : &m_file;
}

bool FileBar::mayLeave() {
    const auto settles = [this](ProgramFile* file) {
        return file == nullptr || !file->unsaved() || attempt(settleEdits, *file);
    };
    return settles(&m_file) &&
           std::ranges::all_of(m_source.others().pages(),
                               [&](const auto& page) { return settles(page.second.file); });
}

bool FileBar::attempt(bool (*action)(ProgramFile&, QWidget*), ProgramFile& file) {
    try {
        const bool done = action(file, this);
        if (done && !file.unsaved() && &file == &m_file) {
            emit saved(file.path());
        }
        return done;
    } catch (const Error& error) {
        emit failed(error.what());
        return false;
    }
}

void FileBar::refresh() {
    const ProgramFile* file = m_traceSource.isEmpty() ? shownFile() : nullptr;
    const QString first = m_traceSource.isEmpty() ? m_file.name() : m_traceSource;
    const QString name = m_source.shownName().empty() ? first : qtText(m_source.shownName());
    m_tabs->setFirst(first, m_traceSource.isEmpty() && m_file.unsaved());
    m_save->setVisible(file != nullptr);
    m_saveAs->setVisible(file == &m_file);
    if (file != nullptr) {
        m_name->setText(file->unsaved() ? name + " · not saved" : name);
    } else {
        m_name->setText(
            name + (m_traceSource.isEmpty() ? " · read-only" : " · read-only, from the trace"));
    }

    const DiskState disk = file != nullptr ? file->diskState() : DiskState::Same;
    m_reload->setVisible(disk == DiskState::Changed);
    m_diskNotice->setText(disk == DiskState::Changed   ? "Another program has changed this file."
                          : disk == DiskState::Removed ? "This file is no longer on disk."
                                                       : "");
}

} // namespace strideview

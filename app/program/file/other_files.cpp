#include "app/program/file/other_files.h"

#include "app/look/widgets.h"
#include "app/program/editor/code_editor.h"
#include "app/program/file/program_file.h"
#include "core/base/error.h"

#include <QDir>
#include <QStackedWidget>

namespace strideview {

OtherFiles::OtherFiles(QStackedWidget& editors) : QObject(&editors), m_editors(editors) {}

const OtherFiles::Page& OtherFiles::open(const SourceFile& source) {
    const auto [entry, isNew] = m_pages.try_emplace(source.name);
    Page& page = entry->second;
    if (isNew) {
        page.editor = new CodeEditor;
        page.editor->setObjectName("otherEditor");
        page.editor->setAccessibleName("The source of " + qtText(source.name));
        page.file = load(source.name, *page.editor);
        page.editor->setReadOnly(page.file == nullptr);
        m_editors.addWidget(page.editor);
    }
    if (const QString text = editorText(qtText(source.text));
        page.file == nullptr && page.editor->toPlainText() != text) {
        page.editor->setPlainText(text);
    }
    return page;
}

ProgramFile* OtherFiles::load(const std::string& name, CodeEditor& editor) {
    const QFileInfo place(QDir(m_folder).filePath(qtText(name)));
    if (m_folder.isEmpty() || !place.isFile()) {
        return nullptr;
    }
    try {
        StoredSource stored = loadSource(place.canonicalFilePath());
        auto* file = new ProgramFile(*editor.document(), &editor);
        file->open(std::move(stored));
        connect(file, &ProgramFile::textChanged, this, &OtherFiles::textChanged);
        connect(file, &ProgramFile::stateChanged, this, &OtherFiles::stateChanged);
        connect(file, &ProgramFile::failed, this, &OtherFiles::failed);
        return file;
    } catch (const Error& error) {
        emit failed(error.what());
        return nullptr;
    }
}

void OtherFiles::clear() {
    for (const auto& [name, page] : std::exchange(m_pages, {})) {
        if (page.file != nullptr) {
            page.file->disconnect(this);
            page.file->open({}); // This removes its draft.
        }
        m_editors.removeWidget(page.editor);
        page.editor->setParent(nullptr);
        page.editor->deleteLater();
    }
    emit stateChanged();
}

std::vector<SourceFile> OtherFiles::edited() const {
    std::vector<SourceFile> texts;
    for (const auto& [name, page] : m_pages) {
        if (page.file != nullptr && page.file->unsaved()) {
            texts.push_back({name, page.file->text().toStdString()});
        }
    }
    return texts;
}

} // namespace strideview

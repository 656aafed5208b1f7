#include "app/program/editor/source_view.h"

#include "app/jobs/stored_source.h"
#include "app/look/widgets.h"
#include "app/program/editor/code_editor.h"
#include "app/program/file/other_files.h"

#include <ranges>

namespace strideview {

SourceView::SourceView(QWidget* parent)
    : QStackedWidget(parent), m_editor(new CodeEditor), m_others(new OtherFiles(*this)) {
    m_editor->setObjectName("editor");
    m_editor->setAccessibleName("The program's source");
    addWidget(m_editor);
    connect(m_others, &OtherFiles::textChanged, this, &SourceView::compare);
    connect(m_others, &OtherFiles::stateChanged, this, &SourceView::filesChanged);
}

CodeEditor& SourceView::shown() const {
    return *static_cast<CodeEditor*>(currentWidget());
}

std::vector<std::string> SourceView::otherNames() const {
    std::vector<std::string> names = m_listed;
    const auto add = [&names](const SourceFile& source) {
        if (std::ranges::count(names, source.name) == 0) {
            names.push_back(source.name);
        }
    };
    for (const Version* version : {&m_reported, &m_stepped}) {
        std::ranges::for_each(version->sources | std::views::drop(1), add);
    }
    // A file that has left the program stays for as long as it is on show or has edits.
    std::ranges::for_each(m_others->edited(), add);
    if (!m_shownName.empty()) {
        add({m_shownName, {}});
    }
    return names;
}

CodeEditor& SourceView::editorOf(const std::string& name) {
    for (const Version* version : {&m_reported, &m_stepped}) {
        const auto file = std::ranges::find(version->sources, name, &SourceFile::name);
        if (file != version->sources.end()) {
            return file == version->sources.begin() ? *m_editor : *m_others->open(*file).editor;
        }
    }
    return *m_others->open({name, {}}).editor;
}

const SourceFile* SourceView::shownIn(const Version& version) const {
    const auto file = m_shownName.empty()
                          ? version.sources.begin()
                          : std::ranges::find(version.sources, m_shownName, &SourceFile::name);
    return file != version.sources.end() ? &*file : nullptr;
}

void SourceView::compare() {
    const QString text =
        m_shownName.empty()
            ? m_editedText
            : shown().document()->toRawText().replace(QChar::ParagraphSeparator, u'\n');
    for (Version* version : {&m_reported, &m_stepped}) {
        const SourceFile* source = shownIn(*version);
        version->lines =
            source != nullptr ? LineMap(editorText(qtText(source->text)), text) : LineMap();
    }
    mark();
}

void SourceView::setEditedText(const QString& text) {
    m_editedText = text;
    compare();
}

void SourceView::setListed(std::vector<std::string> names) {
    m_listed = std::move(names);
    emit filesChanged();
}

void SourceView::setReport(const RunReport& report) {
    m_entries = report.entries;
    m_selected.reset();
    m_reported.sources = report.sources;
    m_shownName.empty() || shownIn(m_reported) == nullptr ? showMainFile()
                                                          : showFile(std::string(m_shownName));
}

void SourceView::setStepSources(std::vector<SourceFile> sources) {
    m_current.reset();
    m_values.reset();
    m_stepped.sources = std::move(sources);
    compare();
    emit filesChanged();
}

void SourceView::showCurrent(const std::optional<SourcePlace>& place) {
    m_current = place;
    if (place) {
        showFileOf(m_stepped, *place);
        const int line = lineOf(m_stepped, *place);
        if (!m_values) {
            shown().reveal(line);
        } else {
            int first = line;
            for (const LineValue& value : *m_values) {
                const int own = lineOf(m_stepped, value.place);
                first = own > 0 ? std::min(first, own) : first;
            }
            shown().reveal(first, line);
        }
    }
    mark();
}

void SourceView::setValues(std::optional<std::vector<LineValue>> values) {
    const bool rewraps = m_values.has_value() != values.has_value();
    m_values = std::move(values);
    mark();
    if (rewraps && m_values) {
        // The values take room from the text, which may push the current line out of sight.
        showCurrent(std::optional(m_current));
    }
}

void SourceView::select(std::optional<std::size_t> entry) {
    m_selected = entry;
    if (entry) {
        const ReportEntry& selected = m_entries.at(*entry);
        showFileOf(m_reported, selected.place);
        shown().placeCaret(lineOf(m_reported, selected.place), static_cast<int>(selected.column));
    }
    mark();
}

void SourceView::showMainFile() {
    m_shownName.clear();
    setCurrentWidget(m_editor);
    compare();
    emit filesChanged();
}

void SourceView::showFile(const std::string& name) {
    CodeEditor& editor = editorOf(name);
    m_shownName = &editor == m_editor ? "" : name;
    setCurrentWidget(&editor);
    compare();
    emit filesChanged();
}

void SourceView::showFileOf(const Version& version, const SourcePlace& place) {
    const auto file = std::ranges::find(version.sources, place.file, &SourceFile::name);
    if (file != version.sources.end() && &*file != shownIn(version)) {
        file == version.sources.begin() ? showMainFile() : showFile(file->name);
    }
}

int SourceView::lineOf(const Version& version, const SourcePlace& place) const {
    const SourceFile* source = shownIn(version);
    return source != nullptr && source->name == place.file ? version.lines.lineNow(place.line) : 0;
}

void SourceView::mark() {
    const QTextDocument& document = *shown().document();
    LineMarks marks;
    for (const ReportEntry& entry : m_entries) {
        if (const int line = lineOf(m_reported, entry.place); line > 0) {
            LineMarks::Signed& mark = marks.signs[line];
            mark.sign = mark.text.isEmpty() ? entry.sign : std::min(mark.sign, entry.sign);
            mark.text += (mark.text.isEmpty() ? "" : "\n") + entry.text;
        }
    }
    if (m_current) {
        marks.current = statementAt(document, lineOf(m_stepped, *m_current));
    }
    if (m_values) {
        marks.values.emplace();
        for (const LineValue& value : *m_values) {
            (*marks.values)[lineOf(m_stepped, value.place)].push_back({value.text, value.changed});
        }
    }
    if (m_selected) {
        const ReportEntry& entry = m_entries[*m_selected];
        const int line = lineOf(m_reported, entry.place);
        // Code that does not compile has no statements to go by.
        marks.selected = entry.finding ? statementAt(document, line) : LineSpan{line, line};
        marks.selectedSign = entry.sign;
        for (const std::uint32_t related : entry.relatedLines) {
            marks.related.insert(lineOf(m_reported, {entry.place.file, related}));
        }
        for (const SourcePlace& related : entry.relatedElsewhere) {
            marks.related.insert(lineOf(m_reported, related));
        }
    }
    shown().setMarks(std::move(marks));
}

} // namespace strideview

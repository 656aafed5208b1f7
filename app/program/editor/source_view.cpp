#include "app/program/editor/source_view.h"

#include "app/jobs/stored_source.h"
#include "app/look/widgets.h"
#include "app/program/editor/code_editor.h"

namespace strideview {

SourceView::SourceView(QWidget* parent)
    : QStackedWidget(parent), m_editor(new CodeEditor), m_headerView(new CodeEditor) {
    m_editor->setObjectName("editor");
    m_editor->setAccessibleName("The program's source");
    m_headerView->setObjectName("headerView");
    m_headerView->setAccessibleName("A header of the program");
    m_headerView->setReadOnly(true);
    addWidget(m_editor);
    addWidget(m_headerView);
}

CodeEditor& SourceView::shown() const {
    return m_header.name.empty() ? *m_editor : *m_headerView;
}

void SourceView::compare(Version& version) const {
    version.lines = version.sources.empty()
                        ? LineMap()
                        : LineMap(editorText(qtText(version.sources.front().text)), m_editedText);
}

void SourceView::setEditedText(const QString& text) {
    m_editedText = text;
    compare(m_stepped);
    compare(m_reported);
    mark();
}

void SourceView::setReport(const RunReport& report) {
    m_entries = report.entries;
    m_selected.reset();
    m_reported.sources = report.sources;
    compare(m_reported);
    showMainFile();
}

void SourceView::setStepSources(std::vector<SourceFile> sources) {
    m_current.reset();
    m_values.reset();
    m_stepped.sources = std::move(sources);
    compare(m_stepped);
    mark();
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
    m_header = {};
    setCurrentWidget(m_editor);
    mark();
    emit headerShown({});
}

void SourceView::showFileOf(const Version& version, const SourcePlace& place) {
    const auto file = std::ranges::find(version.sources, place.file, &SourceFile::name);
    if (file == version.sources.end() || *file == m_header) {
        return;
    }
    if (file != version.sources.begin()) {
        m_header = *file;
        m_headerView->setPlainText(qtText(file->text));
        setCurrentWidget(m_headerView);
        emit headerShown(qtText(file->name));
    } else if (!m_header.name.empty()) {
        showMainFile();
    }
}

int SourceView::lineOf(const Version& version, const SourcePlace& place) const {
    if (!m_header.name.empty()) {
        return place.file == m_header.name ? static_cast<int>(place.line) : 0;
    }
    const bool inMainFile = !version.sources.empty() && place.file == version.sources.front().name;
    return inMainFile ? version.lines.lineNow(place.line) : 0;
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
    }
    shown().setMarks(std::move(marks));
}

} // namespace strideview

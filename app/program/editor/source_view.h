#pragma once

#include "app/arrays/block/thread_values.h"
#include "app/program/editor/line_map.h"
#include "app/program/results/run_report.h"

#include <QStackedWidget>

namespace strideview {

class CodeEditor;

/// The editor of the main file and, in its place when needed, a header. It marks places of earlier
/// runs at the lines where they are now.
class SourceView : public QStackedWidget {
    Q_OBJECT

public:
    explicit SourceView(QWidget* parent = nullptr);

    [[nodiscard]] CodeEditor& editor() const { return *m_editor; }

    /// Tells what the editor holds now.
    void setEditedText(const QString& text);
    void setReport(const RunReport& report);
    /// What the places of steps refer to. It differs from the report's after a failed build.
    void setStepSources(std::vector<SourceFile> sources);

    /// Marks the place of a step or an access, and brings it into sight.
    void showCurrent(const std::optional<SourcePlace>& place);
    /// Sets a thread's variables beside their lines. With nothing, the margin for them goes too.
    void setValues(std::optional<std::vector<LineValue>> values);
    /// Marks an entry of the report, and takes the caret there.
    void select(std::optional<std::size_t> entry);
    void showMainFile();

signals:
    /// Empty for the main file.
    void headerShown(const QString& name);

private:
    /// The files as one run saw them, the main one first.
    struct Version {
        std::vector<SourceFile> sources;
        LineMap lines;
    };

    [[nodiscard]] CodeEditor& shown() const;
    void compare(Version& version) const;
    /// In the file on show; 0 if the place is elsewhere.
    [[nodiscard]] int lineOf(const Version& version, const SourcePlace& place) const;
    void showFileOf(const Version& version, const SourcePlace& place);
    void mark();

    CodeEditor* m_editor;
    CodeEditor* m_headerView;
    /// Without a name while the main file is on show.
    SourceFile m_header;
    QString m_editedText;
    Version m_stepped;
    Version m_reported;
    std::vector<ReportEntry> m_entries;
    std::optional<SourcePlace> m_current;
    std::optional<std::vector<LineValue>> m_values;
    std::optional<std::size_t> m_selected;
};

} // namespace strideview

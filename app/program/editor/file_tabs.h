#pragma once

#include <QTabBar>

namespace strideview {

class SourceView;

/// A tab for each of a program's files. It is hidden while there is only one.
class FileTabs : public QTabBar {
public:
    explicit FileTabs(SourceView& source, QWidget* parent = nullptr);

    /// The first file has a name and a state that the view does not know.
    void setFirst(const QString& name, bool unsaved);

private:
    void refresh();

    SourceView& m_source;
    QString m_firstLabel;
    /// The files after the first.
    std::vector<std::string> m_names;
};

} // namespace strideview

#include "app/program/editor/file_tabs.h"

#include "app/look/widgets.h"
#include "app/program/editor/source_view.h"
#include "app/program/file/other_files.h"

#include <QShortcut>

namespace strideview {
namespace {

QString tabLabel(QString name, bool unsaved) {
    return name.replace('&', "&&") + (unsaved ? " •" : "");
}

} // namespace

FileTabs::FileTabs(SourceView& source, QWidget* parent) : QTabBar(parent), m_source(source) {
    setObjectName("fileTabs");
    setAccessibleName("The program's files");
    setExpanding(false);
    setDrawBase(false);
    setElideMode(Qt::ElideNone);
    setUsesScrollButtons(true);
    setFocusPolicy(Qt::NoFocus);
    connect(this, &QTabBar::currentChanged, this, [this](int index) {
        index > 0 ? m_source.showFile(m_names.at(static_cast<std::size_t>(index - 1)))
                  : m_source.showMainFile();
        m_source.currentWidget()->setFocus();
    });
    for (const auto& [keys, move] : {std::pair("Ctrl+PgDown", 1), std::pair("Ctrl+PgUp", -1)}) {
        connect(new QShortcut(QKeySequence(keys), this), &QShortcut::activated, this,
                [this, move] { setCurrentIndex((currentIndex() + count() + move) % count()); });
    }
    connect(&source, &SourceView::filesChanged, this, &FileTabs::refresh);
    refresh();
}

void FileTabs::setFirst(const QString& name, bool unsaved) {
    m_firstLabel = tabLabel(name, unsaved);
    refresh();
}

void FileTabs::refresh() {
    const QSignalBlocker quiet(this);
    m_names = m_source.otherNames();
    const int wanted = static_cast<int>(m_names.size()) + 1;
    while (count() != wanted) {
        count() < wanted ? void(addTab({})) : removeTab(count() - 1);
    }
    setTabText(0, m_firstLabel);
    const std::vector<SourceFile> edited = m_source.others().edited();
    int shown = 0;
    int index = 0;
    for (const std::string& name : m_names) {
        setTabText(++index, tabLabel(qtText(name).section('/', -1),
                                     std::ranges::count(edited, name, &SourceFile::name) != 0));
        setTabToolTip(index, plainToolTip(qtText(name)));
        shown = name == m_source.shownName() ? index : shown;
    }
    setCurrentIndex(shown);
    setVisible(wanted > 1);
}

} // namespace strideview

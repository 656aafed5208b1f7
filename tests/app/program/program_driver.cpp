#include "tests/app/program/program_driver.h"

#include <QListWidget>
#include <QTabBar>
#include <QTabWidget>
#include <QTest>

namespace strideview::test {
namespace {

QDir draftFolder() {
    return {qEnvironmentVariable("XDG_CONFIG_HOME") + "/strideview/drafts"};
}

} // namespace

void ProgramDriver::goToLine(int line) {
    QTest::mouseClick(window().windowHandle(), Qt::LeftButton, {},
                      editor().mapTo(&window(), editor().rect().center()));
    press(Qt::Key_Home, Qt::ControlModifier);
    QVERIFY(line <= editor().blockCount());
    // A wrapped line takes several presses. The caret of a read-only editor does not move.
    while (!editor().isReadOnly() && editor().textCursor().blockNumber() + 1 < line) {
        press(Qt::Key_Down);
    }
}

void ProgramDriver::replaceLine(int line, const QString& text) {
    goToLine(line);
    press(Qt::Key_End, Qt::ShiftModifier);
    while (!editor().isReadOnly() && !editor().textCursor().atBlockEnd()) { // The line is wrapped.
        press(Qt::Key_Right, Qt::ShiftModifier);
    }
    typeText(text);
}

void ProgramDriver::showTab(const QString& name) {
    QTabBar* bar = find<QTabWidget>("programTabs")->tabBar();
    for (int tab = 0; tab < bar->count(); ++tab) {
        if (bar->tabText(tab).startsWith(name)) {
            QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
        }
    }
    settle();
    QVERIFY(bar->tabText(bar->currentIndex()).startsWith(name));
}

QString ProgramDriver::findingsTab() {
    return find<QTabWidget>("programTabs")->tabText(0);
}

QStringList ProgramDriver::findings() {
    const auto* list = find<QListWidget>("findings");
    QStringList rows;
    for (int row = 0; row < list->count(); ++row) {
        rows << list->item(row)->data(Qt::AccessibleTextRole).toString();
    }
    return rows;
}

void ProgramDriver::clickFinding(int row) {
    auto* list = find<QListWidget>("findings");
    QVERIFY(list->isVisible());
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                      {100, list->visualItemRect(list->item(row)).center().y()});
    settle();
}

QList<int> ProgramDriver::signedLines() {
    QList<int> lines;
    for (const auto& [line, sign] : editor().marks().signs) {
        lines << line;
    }
    return lines;
}

void removeDrafts() {
    draftFolder().removeRecursively();
}

int draftCount() {
    return static_cast<int>(draftFolder().entryList({"*.json"}).size());
}

} // namespace strideview::test

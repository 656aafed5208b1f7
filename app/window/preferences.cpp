#include "app/window/preferences.h"

#include <QFileInfo>
#include <QSettings>

namespace strideview::preferences {
namespace {

QSettings store() {
    return {QSettings::IniFormat, QSettings::UserScope, "strideview", "strideview"};
}

} // namespace

QByteArray geometry() {
    return store().value("window/geometry").toByteArray();
}

void setGeometry(const QByteArray& geometry) {
    store().setValue("window/geometry", geometry);
}

bool darkTheme() {
    return store().value("window/theme").toString() == "dark";
}

void setDarkTheme(bool dark) {
    store().setValue("window/theme", dark ? "dark" : "light");
}

double programShare() {
    const double share = store().value("window/programShare").toDouble();
    return share > 0 && share < 1 ? share : 0.38;
}

void setProgramShare(double share) {
    store().setValue("window/programShare", share);
}

QStringList recentFiles() {
    return store().value("files/recent").toStringList();
}

void addRecentFile(const QString& path) {
    constexpr qsizetype kept = 10;
    QStringList files = recentFiles();
    files.prepend(QFileInfo(path).absoluteFilePath());
    files.removeDuplicates();
    store().setValue("files/recent", files.mid(0, kept));
}

} // namespace strideview::preferences

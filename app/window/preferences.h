#pragma once

#include <QByteArray>
#include <QStringList>

/// What is remembered between runs. The keys are a stored format: see docs/window.md.
namespace strideview::preferences {

QByteArray geometry();
void setGeometry(const QByteArray& geometry);

bool darkTheme();
void setDarkTheme(bool dark);

/// The latest first.
QStringList recentFiles();
void addRecentFile(const QString& path);

} // namespace strideview::preferences

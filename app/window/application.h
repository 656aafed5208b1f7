#pragma once

#include <QApplication>
#include <memory>

namespace strideview {

/// Whether the environment names a display. Without one, makeApplication() would abort.
bool hasDisplay();

/// The application, set up and styled for a MainWindow.
std::unique_ptr<QApplication> makeApplication();

} // namespace strideview

#pragma once

#include <QApplication>
#include <memory>

namespace strideview {

/// The application, set up and styled for a MainWindow.
std::unique_ptr<QApplication> makeApplication();

} // namespace strideview

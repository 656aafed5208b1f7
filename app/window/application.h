#pragma once

#include "app/jobs/window_options.h"

#include <memory>

class QApplication;

namespace strideview {

/// Makes the QApplication, set up and styled for a MainWindow. Qt aborts if there is no display.
std::unique_ptr<QApplication> makeApplication();

/// Makes the application, shows the main window, and returns when the user has closed it.
void runWindow(const WindowOptions& options);

} // namespace strideview

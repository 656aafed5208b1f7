#include "app/window/application.h"

#include "app/look/apply_theme.h"
#include "app/window/main_window.h"
#include "app/window/preferences.h"
#include "core/device/gpu.h"

#include <QApplication>
#include <array>

// Resources in a static library are linked only if something names them, outside any namespace.
static void linkResources() {
    Q_INIT_RESOURCE(strideview);
}

namespace strideview {

std::unique_ptr<QApplication> makeApplication() {
    linkResources();
    // CUDA starts before QApplication makes the first OpenGL context: the other order has been seen
    // to stall NVIDIA's driver on a virtual display.
    surveyGpus();
    QApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    // Qt keeps these for as long as it runs, and is to parse none of the real arguments.
    static std::string name = "strideview";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    static int count = 1;
    auto application = std::make_unique<QApplication>(count, arguments.data());
    QFont font = QApplication::font();
    font.setPixelSize(13);
    QApplication::setFont(font);
    QApplication::setStyle("Fusion");
    applyTheme(preferences::darkTheme() ? Theme::dark() : Theme::light());
    return application;
}

void runWindow(const WindowOptions& options) {
    const auto application = makeApplication();
    MainWindow window(options);
    window.show();
    QApplication::exec();
}

} // namespace strideview

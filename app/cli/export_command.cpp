#include "app/cli/commands.h"
#include "app/cli/reporting.h"
#include "app/jobs/trace_jobs.h"
#include "app/steps/scene/picture.h"
#include "core/base/error.h"
#include "core/base/text.h"

#include <QGuiApplication>
#include <QLoggingCategory>
#include <fmt/core.h>

namespace strideview {

void exportStep(const Options& options) {
    const QString output = outputPath(options.output, "export", ".png");
    const Plan plan(openTrace(pathOf(options.input)));
    const Trace& trace = plan.trace();
    const std::size_t step = options.step.value_or(trace.keyStep() + 1);
    if (step > trace.stepCount()) {
        throw Error(fmt::format("{}: there is no step {}: the trace {} {}", options.input, step,
                                trace.cutShort() ? "is cut off after" : "has",
                                counted(trace.stepCount(), "step")));
    }

    // Text needs Qt's font database, and that needs an application, but not a display.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QLoggingCategory::setFilterRules("default.warning=false"); // about the missing desktop
    std::string name = "strideview";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    const QGuiApplication application(count, arguments.data());
    const QImage image =
        drawPicture(plan, {{step - 1}}, false, options.dark ? Theme::dark() : Theme::light());
    savePng(image, output);
    report(
        options,
        {{"output", options.output},
         {"step", step},
         {"steps", trace.stepCount()},
         {"width", image.width()},
         {"height", image.height()}},
        fmt::format("{}: step {} of {}", options.output, grouped(step), grouped(trace.stepCount())),
        notesOn(trace));
}

} // namespace strideview

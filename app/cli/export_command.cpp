#include "app/arrays/page_picture.h"
#include "app/cli/commands.h"
#include "app/cli/display.h"
#include "app/cli/reporting.h"
#include "app/export/export.h"
#include "app/jobs/trace_jobs.h"
#include "core/base/error.h"
#include "core/base/text.h"

#include <QLoggingCategory>
#include <fmt/core.h>

namespace strideview {

void exportStep(const Options& options) {
    const QString output = pathOf(options.output);
    const ExportFormat format = exportFormatOf(output);
    const bool allSteps = format == ExportFormat::Pdf || format == ExportFormat::Html;
    if (options.costs && allSteps) {
        throw Error(options.output + ": --costs draws one launch, so the name must end in .png or "
                                     ".svg");
    }
    const std::shared_ptr<const Trace> opened = openTrace(pathOf(options.input));
    const Trace& trace = *opened;
    const std::vector<std::size_t>& launches = trace.launchSteps();
    const bool ofLaunch = options.wholeArrays || options.costs;
    const std::size_t usual = ofLaunch && !launches.empty()      ? launches.back()
                              : allSteps && !options.wholeArrays ? 0
                                                                 : trace.keyStep();
    const std::size_t step = options.step.value_or(usual + 1);
    if (step > trace.stepCount()) {
        throw Error(fmt::format("{}: there is no step {}: the trace {} {}", options.input, step,
                                trace.cutShort() ? "is cut off after" : "has",
                                counted(trace.stepCount(), "step")));
    }

    // Text needs Qt's font database, and that needs an application, but not a display.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QLoggingCategory::setFilterRules("default.warning=false"); // about the missing desktop
    const auto application = makeWindowlessApplication();
    ExportRequest request{.plan = std::make_shared<const Plan>(opened),
                          .state = {{step - 1}},
                          .theme = options.dark ? Theme::dark() : Theme::light(),
                          .worksheet = options.worksheet,
                          .costs = options.costs};
    if (options.wholeArrays) {
        request.arrays = std::make_shared<const PageExport>(PageState{request.plan, {step - 1}});
    }
    const ExportResult result = exportTrace(request, output);

    std::vector<std::string> notes = notesOn(trace);
    notes.insert(notes.end(), result.notes.begin(), result.notes.end());
    if (format == ExportFormat::Pdf && options.dark) {
        notes.emplace_back("a PDF is for printing, so it is light in spite of --dark");
    }
    if (format == ExportFormat::Pdf && options.step && !options.wholeArrays) {
        notes.emplace_back("a PDF has all steps; for one step, write a .png or .svg");
    }
    const std::string what =
        allSteps ? counted(result.stepsShown, "step")
                 : fmt::format("step {} of {}", grouped(step), grouped(trace.stepCount()));
    report(options,
           {{"output", options.output},
            {"step", step},
            {"steps", trace.stepCount()},
            {"width", result.size.width()},
            {"height", result.size.height()},
            {"steps_shown", result.stepsShown},
            {"pages", result.pages ? Json(*result.pages) : Json()}},
           fmt::format("{}: {}{}", options.output, what,
                       result.pages ? " on " + counted(*result.pages, "page") : ""),
           notes);
}

} // namespace strideview

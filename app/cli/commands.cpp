#include "app/cli/commands.h"

#include "app/jobs/load_job.h"
#include "app/jobs/source.h"
#include "app/jobs/trace_jobs.h"
#include "app/steps/scene/picture.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/device/gpu.h"
#include "core/formats/npy.h"
#include "core/formats/output_file.h"
#include "core/matrix/statistics.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QLoggingCategory>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace strideview {
namespace {

using Json = nlohmann::ordered_json;

void report(const Options& options, Json json, const std::string& text,
            const std::vector<std::string>& notes = {}) {
    for (const std::string& note : notes) {
        fmt::print(stderr, "strideview: note: {}\n", note);
    }
    json["notes"] = notes;
    fmt::print("{}\n",
               options.json ? json.dump(-1, ' ', false, Json::error_handler_t::replace) : text);
}

template <class T>
Json orNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

/// Whole numbers stay exact up to 64 bits, which a double would not keep.
Json number(std::optional<long double> value) {
    if (!value) {
        return {};
    }
    if (*value == std::trunc(*value) && *value >= -0x1p63L && *value < 0x1p64L) {
        return *value < 0 ? Json(static_cast<std::int64_t>(*value))
                          : Json(static_cast<std::uint64_t>(*value));
    }
    return static_cast<double>(*value);
}

RunRequest requestOf(const Options& options) {
    if (options.kernel != Kernel::Relax &&
        (options.iterations.value_or(1) != 1 || options.tolerance)) {
        throw Error(fmt::format("--iterations and --tolerance are for relax; {} runs once",
                                nameOf(options.kernel)));
    }
    return {{options.layout},
            options.kernel,
            options.iterations.value_or(options.tolerance ? defaultSweepCap : 1),
            options.tolerance,
            !options.output.empty()};
}

void reportRun(const Options& options, const DeviceInfo& device, const RunOutcome& outcome,
               std::vector<std::string> notes) {
    Json json{{"device", device.simulated ? "simulated" : "gpu"},
              {"device_name", device.name},
              {"layout", nameOf(options.layout)},
              {"kernel", nameOf(options.kernel)},
              {"pitch", orNull(outcome.pitchBytes)},
              {"iterations", outcome.iterations},
              {"steps", outcome.steps}};
    std::string text = fmt::format(
        "{} on {}, {} layout{}: {}, {}", nameOf(options.kernel), device.name,
        nameOf(options.layout),
        outcome.pitchBytes ? fmt::format(" (pitch {} B)", grouped(*outcome.pitchBytes)) : "",
        counted(outcome.iterations, "iteration"), counted(outcome.steps, "step"));
    notes.insert(notes.end(), outcome.notes.begin(), outcome.notes.end());
    if (outcome.residual) {
        const bool converged = outcome.residual < options.tolerance;
        json["residual"] = *outcome.residual;
        json["converged"] = converged;
        text += fmt::format("; mean change per cell {:.3g}", *outcome.residual);
        if (!converged) {
            notes.push_back(
                fmt::format("relax stopped at its cap of {} before reaching the tolerance",
                            counted(outcome.iterations, "iteration")));
        }
    }
    report(options, json, text, notes);
}

} // namespace

QString pathOf(const std::string& argument) {
    return QFile::decodeName(argument.c_str());
}

QString outputPath(const std::string& argument, const char* flag, const char* suffix) {
    QString path = pathOf(argument);
    if (!path.endsWith(suffix, Qt::CaseInsensitive)) {
        throw Error(fmt::format("{}: {} writes {} files only, so the name must end in that",
                                argument, flag, suffix));
    }
    return path;
}

void listDevices(const Options& options) {
    const GpuSurvey survey = surveyGpus();
    std::vector<DeviceInfo> devices = survey.gpus;
    devices.push_back(Backend::open(DeviceChoice::Simulated).device->info());
    Json list = Json::array();
    std::string text;
    for (const DeviceInfo& device : devices) {
        const char* kind = device.simulated ? "simulated" : "gpu";
        const bool isDefault = list.empty();
        list.push_back(
            {{"kind", kind},
             {"name", device.name},
             {"memory", device.totalBytes},
             {"compute_capability", device.simulated ? Json() : Json(device.computeCapability)},
             {"default", isDefault}});
        text += fmt::format("{}{:<10} {}, {}, {}{}", isDefault ? "" : "\n", kind, device.name,
                            byteSize(device.totalBytes),
                            device.simulated ? "runs on the CPU"
                                             : "compute capability " + device.computeCapability,
                            isDefault ? " (default)" : "");
    }
    const bool none = survey.gpus.empty();
    report(options, {{"devices", list}, {"no_gpu_reason", none ? Json(survey.obstacle) : Json()}},
           none ? text + "\nNo GPU can be used: " + survey.obstacle : text);
}

void printInfo(const Options& options) {
    const auto [matrix, notes] = loadMatrix(pathOf(options.input), options.type);
    const Statistics statistics = statisticsOf(matrix);
    const Json json{{"shape", matrix.shape().axes()},    {"dtype", nameOf(matrix.type())},
                    {"min", number(statistics.minimum)}, {"max", number(statistics.maximum)},
                    {"sum", number(statistics.sum)},     {"non_finite", statistics.nonFinite}};
    report(options, json,
           fmt::format(
               "shape       {}\ndtype       {}\nmin         {}\nmax         {}\nsum         {}\n"
               "non-finite  {}",
               matrix.shape().text(), nameOf(matrix.type()), json["min"].dump(), json["max"].dump(),
               json["sum"].dump(), statistics.nonFinite),
           notes);
}

void runKernel(const Options& options) {
    // All that can be refused quickly is, before the matrix is read.
    const RunRequest request = requestOf(options);
    std::optional<OutputFile> output;
    std::optional<OutputFile> trace;
    if (!options.output.empty()) {
        output.emplace(outputPath(options.output, "--output", ".npy"));
    }
    if (!options.trace.empty()) {
        trace.emplace(outputPath(options.trace, "--trace", ".svt"));
    }
    const Backend backend = Backend::open(options.device);

    LoadedMatrix loaded = loadMatrix(pathOf(options.input), options.type);
    Source source{QFileInfo(pathOf(options.input)).fileName(),
                  std::make_shared<const Matrix>(std::move(loaded.matrix))};
    std::optional<TraceTarget> target;
    if (trace) {
        target = {source.title(),
                  [&trace](std::span<const std::byte> bytes) { trace->write(bytes); }};
    }
    const RunOutcome outcome = runMatrix(std::move(source.matrix), request, backend, target);
    if (output) {
        writeNpy(outcome.result.value(), *output);
        output->commit();
    }
    if (trace) {
        trace->commit();
    }
    reportRun(options, backend.device->info(), outcome, loaded.notes);
}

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

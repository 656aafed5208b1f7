#include "app/cli/commands.h"
#include "app/cli/reporting.h"
#include "app/jobs/load_job.h"
#include "app/jobs/run_job.h"
#include "app/jobs/source.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/npy.h"
#include "core/formats/output_file.h"
#include "core/formats/text/csv_writer.h"

#include <QFileInfo>
#include <fmt/core.h>

namespace strideview {
namespace {

template <class T>
Json orNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

RunRequest runRequestOf(const Options& options) {
    if (!sweeps(options.kernel) && (options.iterations.value_or(1) != 1 || options.tolerance)) {
        throw Error(fmt::format(
            "--iterations and --tolerance are for relax and relax-red-black; {} runs once",
            nameOf(options.kernel)));
    }
    if (options.angle.has_value() != (options.kernel == Kernel::Rotate)) {
        throw Error(options.angle
                        ? fmt::format("--angle is for rotate, not for {}", nameOf(options.kernel))
                        : "rotate needs --angle DEGREES");
    }
    return {{*options.layout},
            options.kernel,
            options.iterations.value_or(options.tolerance ? defaultSweepCap : 1),
            options.tolerance,
            !options.output.empty(),
            options.angle.value_or(0)};
}

void reportRun(const Options& options, const DeviceInfo& device, const RunOutcome& outcome,
               std::vector<std::string> notes) {
    Json json{{"device", device.simulated ? "simulated" : "gpu"},
              {"device_name", device.name},
              {"layout", nameOf(*options.layout)},
              {"kernel", nameOf(options.kernel)},
              {"pitch", orNull(outcome.pitchBytes)},
              {"iterations", outcome.iterations},
              {"steps", outcome.steps}};
    std::string text = fmt::format(
        "{} on {}, {} layout{}: {}, {}", nameOf(options.kernel), device.name,
        nameOf(*options.layout),
        outcome.pitchBytes ? fmt::format(" (pitch {} B)", grouped(*outcome.pitchBytes)) : "",
        counted(outcome.iterations, "iteration"), counted(outcome.steps, "step"));
    notes.insert(notes.end(), outcome.notes.begin(), outcome.notes.end());
    if (outcome.residual) {
        const bool converged = outcome.residual < options.tolerance;
        json["residual"] = *outcome.residual;
        json["converged"] = converged;
        text += fmt::format("; mean change per cell {:.3g}", *outcome.residual);
        if (!converged) {
            notes.push_back(fmt::format("{} stopped at its cap of {} before reaching the tolerance",
                                        nameOf(options.kernel),
                                        counted(outcome.iterations, "iteration")));
        }
    }
    report(options, json, text, notes);
}

/// Before the work is done, not when its result is written.
void requireFittingOutput(const Options& options, const Matrix& input) {
    if (wantsCsv(options) && input.shape().slices > 1) {
        throw Error(options.output + ": a CSV file holds one slice, and the result is a stack; "
                                     "end the name in .npy");
    }
    if (!wantsCsv(options) && input.isRagged() && options.kernel == Kernel::Copy) {
        aboutFile(options.output, refuseRaggedNpy);
    }
}

} // namespace

void runKernel(const Options& options) {
    // All that can be refused quickly is, before the matrix is read.
    const RunRequest request = runRequestOf(options);
    std::optional<OutputFile> output;
    std::optional<OutputFile> trace;
    if (!options.output.empty()) {
        output.emplace(csvOrOtherOutput(options, ".npy"));
    }
    if (!options.trace.empty()) {
        trace.emplace(outputPath(options.trace, "--trace", ".svt"));
    }
    const Backend backend = Backend::open(options.device);

    LoadedMatrix loaded = loadMatrix(pathOf(options.input), options.type, {}, options.reading);
    Source source{QFileInfo(pathOf(options.input)).fileName(),
                  std::make_shared<const Matrix>(std::move(loaded.matrix))};
    if (output) {
        requireFittingOutput(options, *source.matrix);
    }
    std::optional<TraceTarget> target;
    if (trace) {
        target = {source.title(),
                  [&trace](std::span<const std::byte> bytes) { trace->write(bytes); }};
    }
    const RunOutcome outcome = runMatrix(std::move(source.matrix), request, backend, target);
    if (output) {
        if (wantsCsv(options)) {
            writeCsv(outcome.result.value(), *output);
        } else {
            writeNpy(outcome.result.value(), *output);
        }
        output->commit();
    }
    if (trace) {
        trace->commit();
    }
    reportRun(options, backend.device->info(), outcome, loaded.notes);
}

} // namespace strideview
